import json
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from minicuadrados import ErrorDeDatos
from minicuadrados.aula.preguntas import Abierta, Arreglo, Funcion, Numero, Opcion
from minicuadrados.aula.respuestas import Respuesta, recoger

DOBLE = Funcion(
    lambda x: 2 * x,
    {"Eso es el cuadrado.": lambda x: x**2},
    casos=[(np.array([2.0, 2.0]),), (np.array([1.0, 3.0]),), (np.array([-4.0]),)],
)


@pytest.mark.parametrize(
    "valor", [1.25, Fraction(5, 4), Decimal("1.25"), np.float32(1.25), np.array([1.25]), 1.2504]
)
def test_un_numero_vale_en_cualquier_tipo(valor):
    assert Numero(1.25).revisar(valor).estado == "correcta"


@pytest.mark.parametrize(
    ("valor", "causa"),
    [
        (True, "True/False"),
        (np.array([True]), "True/False"),
        (1 + 0j, "complejos"),
        (np.nan, "NaN"),
        (np.ma.masked_array([1.0], mask=[True]), "NaN"),
        (np.inf, "infinito"),
        (None, "None"),
        ("1", "comillas"),
        ((1, 0), "punto"),
        (np.ones(3), "3 números"),
        ([], "0 números"),
        (np.ones(10**6), "más de"),
        ({1: 1}, "dict"),
        (1.004, "cerca"),
    ],
)
def test_lo_que_solo_parece_un_uno_no_pasa(valor, causa):
    veredicto = Numero(1.0).revisar(valor)
    assert veredicto.estado == "incorrecta"
    assert causa in veredicto.mensaje


@settings(derandomize=True, deadline=None)
@given(st.floats(1, 9.99), st.integers(-40, 40), st.sampled_from([-1, 1]), st.integers(2, 8))
def test_bastan_las_cifras_pedidas_a_cualquier_escala(mantisa, exponente, signo, cifras):
    clave = signo * mantisa * 10.0**exponente
    pregunta = Numero(clave, cifras=cifras)
    assert pregunta.revisar(float(f"{clave:.{cifras - 1}e}")).estado == "correcta"
    assert pregunta.revisar(clave + 2 * 10.0 ** (exponente + 1 - cifras)).estado == "incorrecta"


def test_enteros_ceros_infinitos_y_tolerancia():
    assert Numero(555237).revisar(555238).estado == "incorrecta"
    assert Numero(15).revisar(15.0).estado == "correcta"
    assert Arreglo([0.0, 3.0, np.inf]).revisar([-2e-15, 3, np.inf]).estado == "correcta"
    assert Arreglo([1e-9, 1e3]).revisar([0, 1e3]).estado == "incorrecta"
    assert Numero(np.inf).revisar(1e300).estado == "incorrecta"
    assert Numero(2.0, tolerancia=0.1).revisar(2.1).estado == "correcta"
    assert Numero(2.0, tolerancia=0.1).revisar(2.11).estado == "incorrecta"


@pytest.mark.parametrize("valor", [2.0, [2.0], np.full((2, 2), 2.0), [2, np.nan]])
def test_la_difusion_de_formas_no_engana(valor):
    assert Arreglo([2.0, 2.0]).revisar(valor).estado == "incorrecta"


def test_series_y_tuplas_de_formas_distintas():
    assert Arreglo([2.0, 3.0]).revisar(pd.Series([2, 3], index=[7, 1])).estado == "correcta"
    sistema = Arreglo((np.eye(2), np.ones(2)))
    assert sistema.revisar(([[1, 0], [0, 1]], [1, 1])).estado == "correcta"
    assert sistema.revisar([1, 0, 0, 1, 1, 1]).estado == "incorrecta"


@pytest.mark.parametrize("valor", [..., [..., ...], [[1, ...], [2, 3]], "", "  "])
def test_en_blanco(valor):
    for pregunta in [Numero(1.0), Arreglo([1.0, 2.0]), Opcion("a", {"b": "No."}), Abierta()]:
        assert pregunta.revisar(valor).estado == "vacia"


PENDIENTE = ...


def a_medias(x):
    a, b = [..., ...]
    return a.T + b


@pytest.mark.parametrize(
    "funcion",
    [..., lambda x: ..., lambda x: ... * 2, lambda x: x * ..., lambda x: x * PENDIENTE, a_medias],
)
def test_funcion_en_blanco(funcion):
    assert DOBLE.revisar(funcion).estado == "vacia"


@pytest.mark.parametrize(
    ("funcion", "causa"),
    [
        (lambda x: x**2, "Eso es el cuadrado."),
        (lambda x: np.array([4.0, 4.0]), "Pasa 1 de 3"),
        (lambda x: None, "return"),
        (lambda x: 1 / 0, "ZeroDivisionError"),
        (lambda x: __import__("sys").exit(), "SystemExit"),
        (lambda: 1, "TypeError"),
        (lambda x: x[..., 0] + "'ellipsis'", "se detuvo"),
        (np.array([4.0, 4.0]), "sin paréntesis"),
    ],
)
def test_funciones_equivocadas(funcion, causa):
    veredicto = DOBLE.revisar(funcion)
    assert veredicto.estado in ("incorrecta", "tropiezo")
    assert causa in veredicto.mensaje


def test_modificar_los_argumentos_no_altera_la_prueba():
    assert DOBLE.revisar(lambda x: np.multiply(x, 0, out=x)).estado == "incorrecta"
    assert DOBLE.revisar(lambda x: np.multiply(x, 2, out=x)).estado == "correcta"
    assert DOBLE.casos[1][0].tolist() == [1, 3]


def test_un_valor_enorme_no_tapa_a_los_demas():
    assert Arreglo([9.0, 1e27]).revisar([8, 1e27]).estado == "incorrecta"
    identidad = Funcion(lambda t: t, casos=[(1.0,), (2.0,), (1e20,)])
    assert identidad.revisar(lambda t: t + 0.001).estado == "incorrecta"


def test_se_dice_por_que_falta_precision():
    tercio = Funcion(lambda t: t / 3, casos=[(1,), (2,)])
    assert "redondeaste" in tercio.revisar(lambda t: round(t / 3, 4)).mensaje
    assert "ceros" in Numero(0.012345).revisar(0.0123).mensaje
    assert "redonde" not in Numero(2050.3, tolerancia=0.5).revisar(2051).mensaje
    assert Numero(0.012345).revisar(0).mensaje == "No es el valor esperado: el tuyo es menor."


def test_una_pista_suelta_no_se_parte_en_letras():
    assert Funcion(abs, casos=[(1,)], pistas="Mira el signo.").pistas == ["Mira el signo."]


def test_opciones():
    pregunta = Opcion("b", {"a": "Por esto no."})
    assert {pregunta.revisar(v).estado for v in ["b", "B", " b) ", "(b)"]} == {"correcta"}
    assert pregunta.revisar("a").mensaje == "Por esto no."
    assert {pregunta.revisar(v).estado for v in ["ab", 1, ["a", "b"], True]} == {"incorrecta"}


def test_lo_recogido_viaja_como_json():
    texto = json.dumps([r.a_json() for r in recoger(lambda x: x + x, DOBLE.casos)])
    assert DOBLE.juzgar([Respuesta.de_json(d) for d in json.loads(texto)]).estado == "correcta"


def test_una_pregunta_mal_definida_se_rechaza():
    with pytest.raises(ErrorDeDatos, match="clave"):
        Numero(np.nan).revisar(np.nan)
    with pytest.raises(ErrorDeDatos, match="tuplas"):
        Funcion(abs, casos=[1, 2])
