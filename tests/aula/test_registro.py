"""Lo que el alumno hace en su cuaderno, lo que ve, y la nota que sale de leerlo."""

import base64
import copy
import json
import re

import nbformat
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from minicuadrados.aula.alumnos import Alumno, Lista
from minicuadrados.aula.calificacion.cuaderno import cuaderno_de
from minicuadrados.aula.calificacion.entregas import Entrega
from minicuadrados.aula.calificacion.notas import Corrector
from minicuadrados.aula.cuadernos import cuaderno
from minicuadrados.aula.preguntas import Arreglo, Funcion, Numero, Opcion
from minicuadrados.aula.registro.anotaciones import ATRIBUTO, PAQUETE
from minicuadrados.aula.reparto import archivos_del_reparto
from minicuadrados.aula.tarea import DEL_CURSO, Generador, Tarea, cargar_fuente
from tests.aula.alumnado import aula


def crear(azar):
    x = azar.entero(10, 10**6)
    preguntas = {
        "a": Numero(2 * x, {"Dividiste.": x / 2}, puntos=2, enunciado=f"Duplica {x}."),
        "v": Arreglo([x, x + 1, x + 2, x + 3], puntos=4),
        "f": Funcion(
            lambda t: t + 1, casos=[(1,), (np.int64(5),)], solucion="```python\nf = 0\n```"
        ),
        "letra": Opcion("d", {"a": "No."}),
    }
    return Tarea("Prueba", "", {"x": x}, preguntas)


PRUEBA = Generador("prueba.py", crear)
X = PRUEBA.para("007").datos["x"]


@pytest.fixture(scope="module")
def abrir():
    with aula() as abrir:
        yield abrir


@pytest.fixture
def ana(abrir):
    ana = abrir(cuaderno(PRUEBA.para("007"), PRUEBA.nombre, "007", False))
    assert "«007»" in ana.empezar()
    return ana


def nota_de(alumno, generador=PRUEBA):
    entrega = Entrega("t.ipynb", cuaderno=cuaderno_de(json.loads(alumno.texto())))
    return Corrector([generador], "", Lista()).calificar([entrega])[0]


def resultado(alumno, nombre="a"):
    return next(r for r in nota_de(alumno).resultados if r.nombre == nombre)


def test_el_alumno_ve_lo_anotado_y_nunca_si_es_correcto(ana):
    assert ana.responder("a = ...", "a = 2 * x") == f"Anotado: a = {2 * X}"
    assert resultado(ana).puntos == 2
    assert ana.responder("a = 2", "a = x * 3") == f"Anotado: a = {3 * X}"
    assert resultado(ana).puntos == 0
    assert ana.responder("def f", "def f(t):\n    print(t)\n    return t + 1").endswith("2; 6")
    assert resultado(ana, "f").puntos == 1


@pytest.mark.parametrize(
    ("nombre", "codigo", "causa"),
    [
        ("a", "a = 1,5", "con punto"),
        ("a", "a = '3'", "quita las comillas"),
        ("a", "a = np.nan", "NaN"),
        ("a", "a = (1 +", "SyntaxError"),
        ("a", "a = 1 / 0", "ZeroDivisionError"),
        ("v", "v = [1, 2]", "lista de 4"),
        ("f", "def f(t):\n    t + 1", "return"),
        ("f", "def f(t):\n    return g(t)", "NameError"),
        ("f", "def f(t):\n    raise KeyboardInterrupt", "no terminó"),
        ("letra", "letra = d", "entre comillas"),
        ("letra", "letra = 'z'", "una de estas letras"),
    ],
)
def test_un_defecto_de_forma_se_dice_al_momento_y_en_el_comentario(ana, nombre, codigo, causa):
    assert causa in ana.nueva(codigo)
    assert causa in resultado(ana, nombre).mensaje and resultado(ana, nombre).puntos == 0


@pytest.mark.parametrize(
    "celdas",
    [
        ["%%capture\nv = x + np.arange(4)"],
        ["%%time\nv = x + np.arange(4)"],
        ["%time v = x + np.arange(4)"],
        ["x + np.arange(4)", "v = _"],
        ["v = []", "for i in range(4):\n    v.append(x + i)"],
        ["v = np.arange(4)", "w = v", "w += x"],
        ["exec('v = x + np.arange(4)')"],
        ["v = x + np.arange(4)\n1 / 0"],
        ["v = (x + np.arange(4))[:, None]", "%reset_selective -f ^v$"],
    ],
)
def test_la_respuesta_se_halla_por_su_nombre_se_calcule_como_se_calcule(ana, celdas):
    for celda in celdas:
        ana.nueva(celda)
    assert resultado(ana, "v").puntos == 4


def test_repetir_una_celda_que_ya_no_cambia_nada_no_pierde_su_anotacion(ana):
    ana.nueva("v = w = np.arange(4)")
    ana.nueva("w[:] = x + np.arange(4)")
    ana.ejecutar(ana.celda("w[:]"))
    assert resultado(ana, "v").puntos == 4


def test_el_hueco_del_enunciado_no_borra_lo_calculado_en_otra_celda(ana):
    ana.nueva("a = 2 * x")
    assert ana.ejecutar(ana.celda("a = ...")) == f"Sigue valiendo: a = {2 * X}"
    ana.nueva("v = a // 2 + np.arange(4)")
    assert [r.puntos for r in nota_de(ana).resultados] == [2, 4, 0, 0]


@settings(derandomize=True, deadline=None, max_examples=25)
@given(st.randoms())
def test_mover_y_copiar_celdas_no_cambia_la_nota(abrir, azar):
    ana = abrir(cuaderno(PRUEBA.para("007"), PRUEBA.nombre, "007", False))
    ana.empezar()
    for codigo in ["a = x / 2", "v = [x, x + 1, 0, 0]", "a = 2 * x", "letra = 'd'"]:
        ana.nueva(codigo)
    ana.celdas += copy.deepcopy(azar.choices(ana.celdas, k=5))
    azar.shuffle(ana.celdas)
    assert [r.puntos for r in nota_de(ana).resultados] == [2, 2, 0, 1]


def test_tras_reiniciar_vale_lo_de_ayer_y_manda_lo_de_hoy(ana):
    ana.responder("a = ...", "doble = 2 * x\na = doble")
    ana.responder("letra = ...", "letra = 'a'")
    ana.reiniciar()
    assert "Ejecuta todas" not in ana.empezar()
    ana.nueva("letra = 'd'")
    ana.nueva("a = doble + 0")
    assert "1 de 4 respuestas" in ana.ejecutar(ana.celda("mostrar_entrega"))
    assert [r.puntos for r in nota_de(ana).resultados] == [2, 0, 0, 1]


@pytest.mark.parametrize("con_resumen", [False, True])
@pytest.mark.parametrize("borra_la_salida", [False, True])
def test_una_celda_editada_despues_de_ejecutarla_queda_pendiente(ana, con_resumen, borra_la_salida):
    ana.responder("a = ...", "a = 2 * x")
    if con_resumen:
        ana.ejecutar(ana.celda("mostrar_entrega"))
    ana.responder("a = 2", "# Es el doble.\na = 2 * x  \n", ejecutar=False)
    assert resultado(ana).puntos == 2
    ana.responder("a = 2", "a = 3 * x", ejecutar=False)
    if borra_la_salida:
        ana.celda("a = 3")["outputs"] = []
    assert (resultado(ana).estado, resultado(ana).puntos) == ("pendiente", None)


def test_de_una_celda_borrada_vale_lo_que_mostro_el_resumen(ana):
    ana.nueva("a = 2 * x")
    visto = ana.ejecutar(ana.celda("mostrar_entrega"))
    assert f"1. a = {2 * X}" in visto and "2. v: sin respuesta" in visto and "Guarda" in visto
    ana.celdas.remove(ana.celda("a = 2"))
    assert resultado(ana).puntos == 2


@pytest.mark.parametrize(
    ("codigo", "puntos"),
    [
        (f"v = [{X}, {X + 1}, {X + 2}, -1]", 3),
        (f"v = np.array([{X}, {X + 1}, {X + 2}, {X + 3}])  # a mano", 4),
        ("v = [..., ...]", 0),
        ("v = x + np.arange(4)", None),
        ("v = []\nv.append(x)", None),
        ("v = [0, 0, 0, 0]\nv[0] = x", None),
        ("v, w = 1, 2", None),
        ("v = [1 2]", None),
        ("from mis_cuentas import v", None),
        ("def g():\n    v = 1", 0),
    ],
)
def test_sin_ejecutar_solo_se_lee_un_literal_y_lo_demas_queda_pendiente(ana, codigo, puntos):
    ana.ejecutar_todo()
    ana.responder("v = ...", codigo, ejecutar=False)
    assert resultado(ana, "v").puntos == puntos


def test_un_error_con_otro_intento_sin_ejecutar_no_es_un_cero(ana):
    ana.nueva("a = 5")
    ana.nueva("a = 2 * x", ejecutar=False)
    assert resultado(ana).estado == "pendiente"


def test_una_respuesta_en_una_celda_de_texto_nombra_la_causa(ana):
    ana.celda("a = ...").update(cell_type="markdown", source="a = 2 * x")
    ana.celda("v = ...").update(cell_type="markdown")
    assert "Markdown" in ana.ejecutar_todo()
    assert resultado(ana).puntos is None and "Markdown" in resultado(ana).mensaje
    assert resultado(ana, "v").puntos == 0 and "pasó a texto" in resultado(ana, "v").reparo


@pytest.mark.parametrize("ejecutar", [False, True])
def test_solo_el_hueco_intacto_es_un_cero_sin_aviso(ana, ejecutar):
    ana.responder("a = ...", "doble = 2 * x\na = ...", ejecutar)
    ana.responder("v = ...", "V = x + np.arange(4)", ejecutar)
    a, v, f, _ = nota_de(ana).resultados
    assert (a.puntos, a.estado) == (None, "pendiente")
    assert v.puntos == 0 and "cambió el nombre" in v.reparo
    assert (f.puntos, f.estado, f.reparo) == (0, "vacia", "")


def test_una_lista_sin_ejecutar_que_pudo_llenarse_despues_queda_pendiente(ana):
    ana.responder("v = ...", "v = np.array([0, 0, 0, 0])", ejecutar=False)
    assert resultado(ana, "v").puntos == 0
    ana.nueva("np.copyto(v, x + np.arange(4))", ejecutar=False)
    assert resultado(ana, "v").estado == "pendiente"


def test_cambiar_los_datos_o_pisar_una_respuesta_se_senala_si_cuesta_puntos(ana):
    ana.nueva("a = 2 * x")
    assert "Cambiaste los datos del enunciado (x)" in ana.nueva("x = 1\nv = x + np.arange(4)")
    ana.nueva("for a in range(3):\n    pass")
    assert "datos cambiados (x)" in resultado(ana, "v").reparo
    assert "otro valor" in resultado(ana).reparo


def test_si_cambian_las_pruebas_de_una_funcion_queda_pendiente(ana):
    ana.nueva("f = lambda t: t + 1")

    def corregida(azar):
        tarea = crear(azar)
        tarea.preguntas["f"].casos = [(1,), (6,)]
        return tarea

    assert nota_de(ana, Generador(PRUEBA.nombre, corregida)).resultados[2].estado == "pendiente"


def test_el_registro_sobrevive_a_como_guarda_cada_programa(ana):
    ana.responder("a = ...", "doble = 2 * x\na = doble")
    ana.responder("letra = ...", "letra = '<b>d</b>$$'")
    assert "<b>d" not in ana.celda("letra =")["outputs"][0]["data"]["text/html"]
    jupyter = json.loads(nbformat.writes(nbformat.from_dict(ana.cuaderno)))
    # Ni los metadatos, ni los identificadores de celda, ni los contadores hacen falta.
    jupyter["metadata"] = {"colab": {"provenance": []}}
    for celda in jupyter["cells"]:
        celda.update(id="x", metadata={"id": "x"}, execution_count=None)
        celda["source"] = "".join(celda["source"]).replace("\n", "\r\n")
    ana.cuaderno = jupyter
    assert resultado(ana).puntos == 2


JSON = st.recursive(
    st.none() | st.floats() | st.integers() | st.text(max_size=5),
    lambda hijos: st.lists(hijos, max_size=3) | st.dictionaries(st.just("clase"), hijos),
    max_leaves=5,
)


@settings(derandomize=True, deadline=None, max_examples=80)
@given(st.sampled_from(["valor", "celda", "momento", "pruebas", "error", "cambiados"]), JSON)
def test_un_registro_estropeado_no_detiene_la_calificacion(abrir, campo, basura):
    ana = abrir(cuaderno(PRUEBA.para("007"), PRUEBA.nombre, "007", False))
    ana.empezar()
    ana.responder("a = ...", "a = 3 * x")
    salida = ana.celda("a = 3")["outputs"][0]["data"]
    datos = json.loads(base64.b64decode(PAQUETE.search(salida["text/html"])[1]))
    datos[2]["a"][campo] = basura
    salida["text/html"] = (
        f'¡Correcto! {ATRIBUTO}="{base64.b64encode(json.dumps(datos).encode()).decode()}"'
    )
    assert resultado(ana).puntos in (0, None)


@pytest.fixture
def del_grupo(abrir):
    archivos = archivos_del_reparto(
        PRUEBA, [Alumno("007", "Ana Ruiz Paz"), Alumno("008", "Eva Sol")]
    )
    (texto,) = [texto for ruta, texto in archivos.items() if str(ruta) == "prueba.ipynb"]
    nbformat.validate(nbformat.reads(texto, 4))
    return abrir(texto)


@pytest.mark.parametrize(
    ("tecleado", "causa"),
    [
        ("'7'", "no está en la lista"),
        ("007", 'alumno = "007"'),
        ("7", "comillas"),
        ("''", "Escribe"),
    ],
)
def test_en_el_cuaderno_del_grupo_un_identificador_mal_escrito_no_da_datos(
    del_grupo, tecleado, causa
):
    assert causa in del_grupo.empezar(tecleado)
    assert "x" not in del_grupo.consola.user_ns


def test_el_cuaderno_del_grupo_da_a_cada_quien_sus_datos_y_su_enunciado(del_grupo):
    assert "Eva S." in del_grupo.empezar("'008'")
    del_grupo.responder("a = ...", "a = 2 * x")
    visto = del_grupo.empezar("' 007 '")
    assert "Ana R. P." in visto and f"Duplica {X}." in visto and f"x = {X}" in visto
    del_grupo.responder("letra = ...", "letra = 'd'")
    assert [r.puntos for r in nota_de(del_grupo).resultados] == [None, 0, 0, 1]
    del_grupo.ejecutar_todo()
    nota = nota_de(del_grupo)
    assert (nota.alumno, nota.reparos, [r.puntos for r in nota.resultados]) == (
        "007",
        [],
        [2, 0, 0, 1],
    )


@pytest.mark.parametrize("numero", DEL_CURSO)
def test_las_soluciones_valen_cien_con_sus_registros_y_al_ejecutarlas(abrir, numero):
    generador = cargar_fuente(numero)
    alumno = abrir(cuaderno(generador.para("Íñigo"), numero, "Íñigo", True))
    for _ in range(2):
        assert sum(r.puntos for r in nota_de(alumno, generador).resultados) == 100
        assert "7 de 7" in alumno.ejecutar_todo() and not re.search("⚠|u26a0", alumno.texto())
