"""Lo que el juez dice de los errores que ninguna pregunta lista: útil, y siempre cierto."""

import json
import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

import minicuadrados as mc
from minicuadrados.aula.atajos import AJUSTADORES, Atajo
from minicuadrados.aula.moldes import defecto_de_forma
from minicuadrados.aula.practica import ejercicios, pregunta_de, veredicto
from minicuadrados.aula.preguntas import Abierta, Arreglo, Funcion, Numero, Opcion
from minicuadrados.aula.respuestas import Respuesta, recoger

RELACIONES = {
    "signo": lambda v: -v,
    "recíproco": lambda v: 1 / v,
    "el cuadrado": lambda v: v**2,
    "raíz cuadrada": np.sqrt,
    "porcentaje": lambda v: 100 * v,
    "multiplicado por 1000": lambda v: 1000 * v,
    "dividido entre 10": lambda v: v / 10,
    "llegar a 1": lambda v: 1 - v,
    "logaritmo natural": np.log,
    "doble": lambda v: 2 * v,
    "5/6": lambda v: v * 5 / 6,
    "la raíz de 3/4": lambda v: v * math.sqrt(3 / 4),
}


@pytest.mark.parametrize("nombre", RELACIONES)
def test_una_relacion_se_reconoce_en_numeros_listas_y_funciones(nombre):
    errar, claves = RELACIONES[nombre], np.array([0.23871, 0.84419, 0.15302])
    assert nombre in Numero(claves[0]).revisar(errar(claves[0])).mensaje
    assert nombre in Numero(claves[0]).revisar(float(f"{errar(claves[0]):.4g}")).mensaje
    assert nombre in Arreglo(claves).revisar(errar(claves)).mensaje
    assert (
        nombre
        in Funcion(np.sin, casos=[(c,) for c in claves]).revisar(lambda t: errar(np.sin(t))).mensaje
    )
    una = Arreglo(claves, nombres="pqr").revisar([claves[0], errar(claves[1]), claves[2]])
    assert nombre in una.mensaje and "revisa q." in una.mensaje and una.fraccion == 2 / 3


@pytest.mark.parametrize("cifras", [2, 3, 4, 17])
def test_un_numero_cualquiera_casi_nunca_recibe_una_causa(cifras):
    azar = np.random.default_rng(cifras)
    claves = 10 ** azar.uniform(-2, 3, 600)
    dados = (float(f"{v:.{cifras}g}") for v in claves * 10 ** azar.uniform(-1, 1, 600))
    causas = [Numero(c).revisar(d).causa for c, d in zip(claves, dados, strict=True)]
    assert causas.count("relacion") <= 5


@pytest.mark.parametrize(
    ("clave", "dado"), [(2.0, 4), (3, 9), (4, 2), (6.0, 5), (10, 1), (0.5, 0.25)]
)
def test_entre_numeros_pequenos_no_se_ve_un_patron(clave, dado):
    assert Numero(clave).revisar(dado).causa != "relacion"


@pytest.mark.parametrize(
    ("clave", "dado", "frase"),
    [
        ([1.5, 2.5, 7], [7, 2.5, 1.5], "orden inverso"),
        ([1.5, 2.5, 7, 9], [1.5, 7, 2.5, 9], "intercambiados el 2.º y el 3.º"),
        ([[1, 2], [3, 4]], [[1, 3], [2, 4]], "traspuesta"),
        (np.arange(6.0).reshape(3, 2), np.arange(6.0).reshape(3, 2).T, "traspuesta"),
        ([[1, 2], [3, 4]], [[2, 1], [3, 4]], "intercambiados (fila 1, columna 1) y (fila 1, col"),
        ([[1, 2], [3, 4]], [[1, 2], [8, 4]], "fila 2, columna 1"),
        ((np.eye(2), [5, 6]), (np.eye(2), [5, 7]), "parte 2, lugar 2"),
        ([1.5, 2.5, 7], [2.5, 7], "falta está al principio"),
        (11.0, [1.5, 2.5, 7], "suma"),
        ([1.25, 2.5, 7], [4.5, 5.75, 10.25], "término constante"),
        ([3.17, 4.29], [-3.17, 18.4041], "En el 2.º, tu resultado es el cuadrado"),
        ([1, 1, 0, 1], [1, 0, 1, 1], "revisa el 2.º y el 3.º"),
    ],
)
def test_dice_donde_esta_el_error(clave, dado, frase):
    assert frase in Arreglo(clave).revisar(dado).mensaje


def test_un_error_de_concepto_no_se_llama_redondeo():
    aves = mc.cargar("pinguinos").query("especie == 'Papúa'")
    recta = mc.ajustar(aves["aleta"], aves["masa"])
    con_z = recta(220) + stats.norm.ppf([0.05, 0.95]) * recta.syx
    for numero, dado in [("9.4", con_z), ("9.4", con_z.round()), ("10.1", [10.1, 0.1])]:
        juicio = veredicto(numero, dado)
        assert juicio.estado != "correcta" and juicio.causa != "cifras"
        assert "redonde" not in juicio.mensaje.lower() and "precisión" not in juicio.mensaje
    assert Numero(2 / 3).revisar(0.67).causa == "cifras"


def test_las_formas_equivalentes_valen():
    assert Numero(0.98765, porcentaje=True).revisar(98.77).estado == "correcta"
    par = Arreglo([0.5, 0.7625], porcentaje=[1])
    assert [par.revisar(v).fraccion for v in ([0.5, 76.25], [50, 76.25])] == [1, 0.5]
    for forma in ([[1.5], [2]], [[1.5, 2]], (np.array([1.5]), np.array([2])), [1.5, np.array([2])]):
        assert Arreglo([1.5, 2]).revisar(forma).estado == "correcta"
    assert Arreglo([1, 0, 1]).revisar(np.array([True, False, True])).estado == "correcta"
    assert "True/False" in Arreglo([1, 2]).revisar([True, 2]).mensaje


def test_un_tropiezo_dentro_de_la_tolerancia_no_pasa_pero_el_redondeo_si():
    pregunta = Numero(1.234567, {"Otro método.": 1.234321, "Redondeo.": 1.235})
    assert {pregunta.revisar(v).mensaje for v in (1.234321, 1.2343)} == {"Otro método."}
    assert {pregunta.revisar(v).estado for v in (1.235, 1.234, 1.2345, 1.2339)} == {"correcta"}
    assert Numero(2.0, {"Fuera.": 2.11}, tolerancia=0.1).revisar(2.099).estado == "correcta"


@pytest.mark.parametrize("dado", [[2.3709, 4.0424], [2.37, 4.04], [2.4, 4.0], [2.38, 4.07]])
def test_el_doble_no_pasa_por_la_potencia_aunque_se_teclee_o_cambie_la_semilla(dado):
    assert "2·b" in veredicto("15.4", dado).mensaje
    assert veredicto("15.4", [2.3, 4.1]).estado == "correcta"


def test_una_funcion_muestra_su_entrada_su_salida_y_la_debida():
    suma = Funcion(lambda x, k: x + k, casos=[(np.zeros(2), 0), (np.array([1.5, 7]), 3)])
    mensaje = suma.revisar(lambda x, k: x * k).mensaje
    assert "([1.5, 7], 3) dio [4.5, 21] y debía dar [4.5, 10]" in mensaje


def test_un_atajo_se_ve_en_las_llamadas_y_no_en_el_texto():
    pregunta = Funcion(
        lambda x, y: np.polyfit(x, y, 1)[0],
        casos=[(np.array([0.0, 1, 3]), np.array([1.0, 5, 4]))],
        atajos=[Atajo("Sin ajustar.", *AJUSTADORES), Atajo("Una vez.", "cov", permitidas=1)],
    )
    alias = np.polyfit

    def polyfit(x, y):
        return np.divide(*np.cov(x, y)[0, ::-1])

    for atajo in (
        lambda x, y: alias(x, y, 1)[0],
        lambda x, y: mc.ajustar(x, y).coeficientes[1],
        lambda x, y: stats.linregress(x, y).slope,
    ):
        assert pregunta.revisar(atajo).mensaje == "Sin ajustar."
    assert pregunta.revisar(lambda x, y: np.cov(x, y)[0, 1] / np.cov(x)).mensaje == "Una vez."
    assert pregunta.revisar(lambda x, y: polyfit(x, y)).estado == "correcta"


@pytest.mark.parametrize(
    ("numero", "funcion"),
    [
        ("2.7", lambda x, y: np.corrcoef(x, y)[0, 1]),
        ("6.3", lambda x, y: mc.vif(x)),
        ("6.8", lambda x: mc.vif(x)),
        ("8.5", lambda x, y: mc.ajustar(x, y).coeficientes[1]),
        ("8.8", lambda x, y, k: [mc.ajustar(x, y, j).Se for j in range(k + 1)]),
    ],
)
def test_los_ejercicios_no_aprueban_el_atajo_que_prohiben(numero, funcion):
    assert veredicto(numero, funcion).causa == "atajo"


def test_el_molde_revisa_la_forma_sin_llevar_la_clave():
    molde = json.loads(json.dumps(Arreglo([31.4, 27.1]).molde()))
    assert "31" not in str(molde) and not defecto_de_forma(molde, recoger([0, 0]))
    for valor, causa in [(3, "2 números"), ([1, np.nan], "NaN"), ("1", "comillas"), (..., "Sin")]:
        assert causa in defecto_de_forma(molde, recoger(valor))
    letras = Opcion("b", {"a": "No."}).molde()
    assert letras == Opcion("a", {"b": "No."}).molde() and defecto_de_forma(letras, recoger("c"))


def test_una_abierta_muestra_el_modelo_solo_a_quien_la_responde(capsys):
    pregunta = Abierta(solucion="Sube 3 °C.", rubrica=["Da las unidades."])
    for en_blanco in ("...", ..., lambda x: ...):
        mc.comprobar(pregunta, en_blanco)
    assert "Sube" not in capsys.readouterr().out
    mc.comprobar(pregunta, "Sube.")
    assert "Sube 3 °C.\n\n**Busca en la tuya:**\n\n- Da las unidades." in capsys.readouterr().out


def test_un_numero_sin_comillas_no_se_confunde_con_otro_ejercicio():
    leccion = next(n for n in range(1, 17) if len(ejercicios(n)) >= 10)
    assert pregunta_de(leccion + 0.5) is pregunta_de(f"{leccion}.5")
    with pytest.raises(mc.ErrorDeDatos, match="comillas"):
        pregunta_de(float(f"{leccion}.10"))


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.sampled_from(["numeros", "texto"]),
    lambda dentro: st.lists(dentro, max_size=3),
    max_leaves=6,
)
PREGUNTAS = [
    Numero(0.25, {"Otro.": 4}, porcentaje=True),
    Arreglo([1, 2]),
    Arreglo([[1.5, 2], [0, np.inf]]),
    Funcion(lambda t: [t, 1.5], {"Nada.": lambda t: None}, casos=[(0,)]),
    Opcion("a", {"b": "No."}),
]


@settings(derandomize=True, deadline=None, max_examples=300)
@given(JSON | st.lists(st.floats(), min_size=2, max_size=2), st.sampled_from(PREGUNTAS))
@pytest.mark.filterwarnings("error")
def test_cualquier_valor_viaja_como_json_y_recibe_un_veredicto(valor, pregunta):
    (dada,) = recoger(valor)
    vuelta = Respuesta.de_json(json.loads(json.dumps(dada.a_json())))
    assert pregunta.juzgar([vuelta]) == pregunta.juzgar([dada])


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.sampled_from(["clase", "texto", "valores", "formas", "llamadas", "otro"]), JSON)
def test_un_json_alterado_se_rechaza_o_se_puede_juzgar(campo, valor):
    try:
        dada = Respuesta.de_json(recoger([1, 5])[0].a_json() | {campo: valor})
    except ValueError:
        return
    assert all(0 <= pregunta.juzgar([dada]).fraccion <= 1 for pregunta in PREGUNTAS)


def test_si_encajan_dos_tropiezos_nombra_el_mas_cercano():
    pregunta = Numero(5.0, {"primero": 2.7, "segundo": 2.74}, tolerancia=0.05)
    assert [pregunta.revisar(v).mensaje for v in (2.71, 2.73)] == ["primero", "segundo"]


@pytest.mark.parametrize(("factor", "escrito"), [(1 / 14, "1/14"), (14**0.5, "la raíz de 14")])
def test_un_divisor_cualquiera_no_se_achaca_a_los_grados_de_libertad(factor, escrito):
    mensaje = Numero(np.pi).revisar(np.pi * factor).mensaje
    assert mensaje.endswith(f"por {escrito}: ¿falta una división, o divides entre otro número?")
