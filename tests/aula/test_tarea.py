import hashlib

import nbformat
import numpy as np
import pytest

from minicuadrados import ErrorDeDatos
from minicuadrados.aula.alumnos import Alumno
from minicuadrados.aula.azar import Azar
from minicuadrados.aula.cuadernos import control_de, cuaderno, preparar_tarea
from minicuadrados.aula.preguntas import Abierta, Numero, Opcion
from minicuadrados.aula.registro.pauta import desempacar
from minicuadrados.aula.reparto import archivos_del_reparto
from minicuadrados.aula.tarea import DEL_CURSO, IMPORTACIONES, Generador, Tarea, cargar_fuente

# Si esto cambia, las tareas que ya se repartieron dejan de poder calificarse.
HUELLAS = {
    "1": "3203884ff5ae56c4",
    "2": "fb727971aa1a541c",
    "3": "23678be0a6441919",
    "4": "711f225207020a2f",
    "5": "4ad0c332beb53f45",
}


def test_el_azar_es_sha256():
    resumen = hashlib.sha256(b'["jos\\u00e9", "s"]1').hexdigest()
    assert Azar(" JOSE\u0301 ", "s").entero(0, 10**9 - 1) == int(resumen, 16) % 10**9


def test_el_ruido_tiene_la_media_y_la_desviacion_pedidas():
    ruido = Azar("prueba").ruido(3, 2000)
    assert abs(ruido.mean()) < 0.2 and abs(ruido.std() - 3) < 0.15


@pytest.mark.parametrize("numero", DEL_CURSO)
def test_los_datos_no_cambian_nunca(numero):
    tareas = [cargar_fuente(numero).para(f"Íñigo {i:03}", "otoño") for i in range(10)]
    todo = "".join(tarea.codigo + " ".join(tarea.preguntas) for tarea in tareas)
    assert hashlib.sha256(todo.encode()).hexdigest()[:16] == HUELLAS[numero]
    assert len({tarea.huella for tarea in tareas}) == 10
    assert cargar_fuente(numero).para("Íñigo 000", "invierno").huella != tareas[0].huella


@pytest.mark.parametrize("numero", DEL_CURSO)
def test_cada_solucion_vale_por_si_sola_y_cada_tropiezo_se_reconoce(numero):
    for alumno in ["007", "Ana", "Luis", "A0123"]:
        tarea = cargar_fuente(numero).para(alumno)
        assert tarea.total == 100
        for nombre, pregunta in tarea.preguntas.items():
            assert pregunta.enunciado and pregunta.pistas and pregunta.solucion
            if isinstance(pregunta, Opcion):
                assert sorted([pregunta.respuesta, *pregunta.otras]) == list("abcd")
                continue
            espacio = {}
            exec(f"{IMPORTACIONES}\n{tarea.codigo}\n{pregunta.codigo}", espacio)
            assert pregunta.revisar(espacio[nombre]).estado == "correcta", nombre
            assert pregunta.tropiezos
            for mensaje, valor in pregunta.tropiezos.items():
                assert pregunta.revisar(valor).mensaje == mensaje


@pytest.mark.parametrize("numero", DEL_CURSO)
def test_el_enunciado_trae_los_datos_y_no_la_clave(numero):
    alumno = 'O\'Hara "x" \\ <b>'
    tarea = cargar_fuente(numero).para(alumno, "secreta")
    texto = cuaderno(tarea, numero, alumno, resuelto=False)
    assert "secreta" not in texto and "Solución" not in texto and "Resultado:" not in texto
    leido, espacio = nbformat.reads(texto, as_version=4), {}
    nbformat.validate(leido)
    exec("\n".join(c.source for c in leido.cells if c.cell_type == "code"), espacio)
    assert espacio["ficha"]["alumno"] == alumno
    assert all(np.array_equal(espacio[nombre], dato) for nombre, dato in tarea.datos.items())
    assert {p.revisar(espacio[n]).estado for n, p in tarea.preguntas.items()} == {"vacia"}
    oculto = repr(desempacar(leido.cells[1].source.split('"')[-2]))
    for pregunta in tarea.preguntas.values():
        if not isinstance(pregunta, Opcion) and not pregunta.entradas():
            assert not any(f"{v:.9f}"[:7] in oculto for v in np.ravel(pregunta.respuesta))


def test_para_colab_el_cuaderno_empieza_por_instalar_el_curso():
    archivos = archivos_del_reparto(
        cargar_fuente("1"), [Alumno("007")], colab="https://github.com/ana/curso"
    )
    assert len(archivos) == 3
    for texto in archivos.values():
        leido = nbformat.reads(texto, as_version=4)
        nbformat.validate(leido)
        assert "%pip install" in leido.cells[0].source and "ana/curso" in leido.cells[0].source


def test_el_control_delata_una_semilla_o_una_tarea_equivocadas(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    control = control_de(cargar_fuente("2"), "otoño")
    for numero, semilla in [(2, "otono"), (2, ""), (1, "otoño")]:
        with pytest.raises(ErrorDeDatos, match="control"):
            preparar_tarea(numero, "007", semilla, control)
    assert not any(tmp_path.iterdir())
    preparar_tarea(2, "007", "OTOÑO", control)
    assert (
        f"Tarea 2 de «007», con la semilla «OTOÑO». Control: {control}" in capsys.readouterr().out
    )


def redondear(valor, cifras=4):
    return np.vectorize(lambda v: float(f"{v:.{cifras}g}"))(valor)


def test_vale_seguir_con_la_respuesta_anterior_ya_redondeada():
    for alumno in map(str, range(60)):
        resorte, pelota, farmaco = (cargar_fuente(numero).para(alumno) for numero in "125")
        a1, a0 = redondear(np.polyfit(resorte.datos["x"], resorte.datos["y"], 1))
        parabola = redondear(np.polyfit(pelota.datos["x"], pelota.datos["y"], 2))
        x, y = farmaco.datos["x"], np.log(farmaco.datos["y"])
        recta, covarianza = np.polyfit(x, y, 1, cov=True)
        beta, alfa, error = redondear([recta[0], np.exp(recta[1]), covarianza[0, 0] ** 0.5])
        radio = 2.306 * error * np.sqrt(11 * x.var() + (14 - x.mean()) ** 2)
        for pregunta, valor in [
            (resorte.preguntas["masa"], (resorte.datos["lectura"] - a0) / a1),
            (pelota.preguntas["aterrizaje"], np.roots(parabola).max()),
            (farmaco.preguntas["intervalo"], alfa * np.exp(14 * beta + np.array([-radio, radio]))),
        ]:
            assert pregunta.revisar(redondear(valor)).estado == "correcta", (alumno, valor)


def test_no_se_reparte_una_tarea_cuyos_datos_no_se_pueden_repetir():
    sorteos = np.random.default_rng(0)
    fuente = Generador(
        "mia.py", lambda azar: Tarea("", "", {"x": sorteos.random()}, {"a": Numero(1)})
    )
    with pytest.raises(ErrorDeDatos, match="azar"):
        archivos_del_reparto(fuente, [Alumno("Ana")])


def test_el_cuaderno_generico_da_la_misma_tarea_y_no_pisa_lo_hecho(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    preparar_tarea(2, " 007 ", "otoño")
    (ruta,) = tmp_path.iterdir()
    esperado = cuaderno(cargar_fuente("2").para("007", "otoño"), "2", "007", resuelto=False)
    assert ruta.read_text(encoding="utf-8") == esperado
    ruta.write_text("mi trabajo", encoding="utf-8")
    preparar_tarea(2, "007", "otoño")
    assert ruta.read_text(encoding="utf-8") == "mi trabajo"
    with pytest.raises(ErrorDeDatos, match="comillas"):
        preparar_tarea(2, 7)


@pytest.mark.parametrize(
    ("datos", "preguntas", "causa"),
    [
        ({"x": 1}, {"x": Numero(1)}, "repetido"),
        ({}, {"a b": Numero(1)}, "variable"),
        ({}, {"a": Numero(1, puntos=0.5)}, "entero"),
        ({}, {"a": Abierta(puntos=0)}, "con puntos"),
        ({}, {"a": Numero(1, arrastre=lambda b: b), "b": Numero(1)}, "anterior"),
        ({}, {"a": Numero(np.nan)}, "clave"),
    ],
)
def test_una_tarea_mal_definida_se_rechaza(datos, preguntas, causa):
    with pytest.raises(ErrorDeDatos, match=causa):
        Tarea("", "", datos, preguntas)


def test_el_error_de_una_tarea_propia_da_su_linea(tmp_path):
    ruta = tmp_path / "mia.py"
    ruta.write_text("def crear(azar):\n    return 1 / 0\n", encoding="utf-8")
    with pytest.raises(ErrorDeDatos, match="mia.py, línea 2"):
        cargar_fuente(str(ruta)).para("Ana")
    with pytest.raises(ErrorDeDatos, match="No existe la tarea"):
        cargar_fuente("99")
