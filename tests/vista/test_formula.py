"""Las fórmulas tecleadas y el álgebra de sus unidades."""

import math

import numpy as np
import pytest

from minicuadrados import ErrorDeDatos
from minicuadrados.vista.asistente.formula import analizar
from minicuadrados.vista.informe.unidades import unidad, unidad_de_columna

VARIABLES = {"a0": 0.3, "a1": 4.0, "λ": 2.0}


@pytest.mark.parametrize(
    ("texto", "valor"),
    [
        ("4π²/a₁", math.pi**2),
        ("4 * pi ** 2 / a_1", math.pi**2),
        ("−8,314·a1", -33.256),
        ("-a1^2", -16),
        ("2^3^2", 512),
        ("a1⁻¹", 0.25),
        ("2^-1", 0.5),
        ("8/2/2 - 1 - 1", 0),
        ("2(a1 + 1)(λ)", 20),
        ("ln(2)/λ", math.log(2) / 2),
        ("√(a1) + raíz(9) + sen(0) + log10(1e3) + ln(e)", 9),
        ("1,5×10^-3", 0.0015),
        ("9^9^9^9", math.inf),
        ("(" * 99 + "1" + ")" * 99, 1),
        ("-" * 198 + "1", 1),
    ],
)
def test_se_lee_como_en_el_cuaderno_de_laboratorio(texto, valor):
    assert analizar(texto, list(VARIABLES)).valor(VARIABLES) == pytest.approx(valor)


def test_una_formula_al_azar_vale_lo_mismo_que_en_python():
    azar = np.random.default_rng(0)

    def crear(fondo):
        if not fondo:
            return str(azar.choice(["a0", "a1", "1.7", "0.61"]))
        formas = ["{} + {}", "{} - {}", "{}*{}", "{}/{}", "-{}", "({})", "cos({})", "({})**2"]
        return azar.choice(formas).format(crear(fondo - 1), crear(azar.integers(fondo)))

    for _ in range(300):
        texto = crear(4)
        try:
            esperado = eval(texto, VARIABLES | {"cos": math.cos})
        except ZeroDivisionError:
            continue
        assert analizar(texto, list(VARIABLES)).valor(VARIABLES) == pytest.approx(esperado), texto


def test_cualquier_texto_da_un_numero_o_un_error_en_espaniol():
    azar, piezas, validas = np.random.default_rng(1), [*"()+-*/^²,.;'[ 1e0½٣_", "a1", "ln", "π"], 0
    for _ in range(3000):
        try:
            arbol = analizar("".join(azar.choice(piezas, azar.integers(6))), ["a1"])
        except ErrorDeDatos:
            continue
        arbol.unidad({"a1": unidad("m")})
        validas += isinstance(arbol.valor(VARIABLES), float)
    assert validas > 50


@pytest.mark.parametrize(
    ("texto", "causa"),
    [
        ("open('prueba.txt', 'w')", "qué es «open»"),
        ("a1.real", "Sobra «.»"),
        ("1/2a1", "multiplica o divide"),
        ("log(2)", "ln, log10"),
        ("ln 2", "paréntesis"),
        ("(a1", "cerrar"),
        ("a1 +", "incompleta"),
        ("1 000", "Sobra"),
        ("1+" * 500 + "1", "200 caracteres"),
    ],
)
def test_lo_que_no_es_una_formula_se_rechaza_con_su_causa(texto, causa):
    with pytest.raises(ErrorDeDatos, match=causa):
        analizar(texto, ["a1"])


@pytest.mark.parametrize(
    ("texto", "inversa"),
    [
        ("m/s²", "s²/m"),
        ("kg m-3", "m³/kg"),
        ("J/(mol·K)", "mol·K/J"),
        ("1/(mg/L)", "mg/L"),
        ("(m/s)^2", "s²/m²"),
        ("√m", "m^(-1/2)"),
        ("°C", "°C⁻¹"),
        ("µg / mL", "mL/µg"),
        ("J/mol·K", "(J/mol·K)⁻¹"),
        ("miles de pesos", "(miles de pesos)⁻¹"),
        ("10^3 kg", "(10^3 kg)⁻¹"),
        ("adimensional", ""),
    ],
)
def test_las_unidades_se_leen_o_se_dejan_enteras(texto, inversa):
    assert str(unidad(texto) ** -1) == inversa


@pytest.mark.parametrize(
    ("texto", "esperada"),
    [
        ("4π²/a1", "m/s²"),
        ("raiz(a0) + a0^(1/2)", "s"),
        ("-a0/a1", "m"),
        ("exp(a0/a0)", ""),
        ("9.81*a1", "None"),
        ("100*a0", "None"),
        ("a0 + a1", "None"),
    ],
)
def test_la_unidad_de_una_formula_se_deduce_solo_si_es_segura(texto, esperada):
    unidades = {"a0": unidad("s²"), "a1": unidad("s²/m")}
    assert str(analizar(texto, list(unidades)).unidad(unidades)) == esperada


def test_una_columna_sin_unidad_no_pasa_por_adimensional():
    assert str(unidad_de_columna("L (cm)", "y") * unidad_de_columna("masa", "x") ** -1) == "cm/[x]"
    assert str(unidad_de_columna("ln k", "y") * unidad_de_columna("1/T (1/K)", "x") ** -1) == "K"


def test_un_angulo_en_grados_no_entra_en_un_seno():
    with pytest.raises(ErrorDeDatos, match="radianes"):
        analizar("sen(a)", ["a"]).unidad({"a": unidad("°")})
