"""`ajustar_modelo`, contra NIST y contra SciPy partiendo de los valores verdaderos."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy import stats
from scipy.optimize import curve_fit, leastsq

import minicuadrados as mc
from tests import nist_no_lineal
from tests.oraculo import cifras

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")
# Cada modelo, y entre qué valores se sortean sus parámetros cuando x va de 0.2 a 10.
MODELOS = {
    "exponencial": (lambda x, a, b: a * np.exp(b * x), [(1, 9), (-0.6, 0.4)]),
    "enfriamiento": (lambda x, a, b, c: a * np.exp(b * x) + c, [(20, 70), (-1, -0.2), (-9, 25)]),
    "potencia": (lambda x, a, b: a * x**b, [(1, 9), (-0.8, 2.5)]),
    "saturacion": (lambda x, a, b: a * x / (b + x), [(1, 9), (0.3, 5)]),
    "logaritmico": (lambda x, a, b: a + b * np.log(x), [(-9, 9), (1, 5)]),
    "logistico": (lambda x, a, b, c: a / (1 + np.exp(-b * (x - c))), [(1, 9), (0.6, 2.5), (3, 7)]),
    "gaussiana": (
        lambda x, a, b, c, d: a * np.exp(-0.5 * ((x - b) / c) ** 2) + d,
        [(1, 9), (2, 8), (0.5, 1.5), (-20, 20)],
    ),
    "sinusoide": (
        lambda x, a, b, c, d: a * np.sin(b * x + c) + d,
        [(1, 9), (0.5, 6), (-2.8, 2.8), (-20, 20)],
    ),
}


def sortear(nombre, semilla):
    azar, (f, rangos) = np.random.default_rng(semilla), MODELOS[nombre]
    n = azar.choice([25, 60, 600])
    x = azar.permutation(np.linspace(0.2, 10, n) + azar.uniform(-4, 4, n) / n * (semilla % 2))
    p = azar.uniform(*np.transpose(rangos))
    if nombre != "sinusoide" and semilla % 3 == 0:
        p[0] *= -1
    sigma = 0.03 * np.ptp(f(x, *p)) * azar.uniform(0.5, 1.5, n)
    return f, x, f(x, *p) + azar.normal(0, sigma), p, sigma


@pytest.mark.parametrize("nombre", nist_no_lineal.MODELOS)
@pytest.mark.parametrize("inicio", [0, 1])
def test_nist(nombre, inicio):
    P = nist_no_lineal.problema(nombre)
    ajuste = mc.ajustar_modelo(P.x, P.y, P.f, P.inicios[inicio])
    assert cifras(ajuste.coeficientes, P.coeficientes) >= 6
    # Los residuos de Lanczos1 miden 1e-13: el redondeo de sus datos ya cambia los errores.
    assert cifras(ajuste.errores, P.errores) >= (2 if nombre == "Lanczos1" else 5)


@pytest.mark.parametrize("nombre", MODELOS)
def test_un_modelo_con_nombre_llega_solo_al_minimo(nombre):
    for semilla in range(30):
        f, x, y, p, sigma = sortear(nombre, semilla)
        sigma = sigma if semilla % 4 else None
        esperado, V = curve_fit(f, x, y, p, sigma, sigma is not None, xtol=1e-13, ftol=1e-13)
        ajuste, u = mc.ajustar_modelo(x, y, nombre, sigma=sigma), np.sqrt(np.diag(V))
        assert_allclose((ajuste.coeficientes - esperado) / u, 0, atol=1e-3, err_msg=str(semilla))
        assert_allclose(ajuste.covarianza / np.outer(u, u), V / np.outer(u, u), atol=2e-3)
        assert_allclose(ajuste.residuos, y - f(x, *ajuste.coeficientes), atol=1e-9 * np.ptp(y))
        escrita = ajuste.ecuacion().removeprefix("y = ").replace("^", "**")
        tecleada = eval(escrita, {"x": x, "exp": np.exp, "ln": np.log, "sin": np.sin})
        assert_allclose(tecleada, ajuste(x), atol=1e-3 * np.ptp(y))
        dado = mc.ajustar_modelo(x, y, nombre, p, sigma=sigma)
        assert_allclose((dado.coeficientes - esperado) / u, 0, atol=1e-3)


@pytest.mark.parametrize("nombre", ["logistico", "gaussiana", "sinusoide"])
def test_con_marcas_de_tiempo_y_otras_unidades_sale_la_misma_curva(nombre):
    f, x, y, p, _ = sortear(nombre, 1)
    ajuste = mc.ajustar_modelo(1.7e9 + 60 * x, 1e-12 * y, nombre)
    assert_allclose(ajuste.ajustados * 1e12, f(x, *curve_fit(f, x, y, p)[0]), atol=1e-4)


@pytest.mark.parametrize("nombre", ["exponencial", "enfriamiento", "potencia"])
@pytest.mark.parametrize("unidad", [1e-100, 1e-23, 1e100])
def test_el_error_de_la_amplitud_no_depende_de_las_unidades_de_y(nombre, unidad):
    f, x, y, p, _ = sortear(nombre, 1)
    esperado = np.sqrt(curve_fit(f, x, y, p)[1][0, 0])
    assert mc.ajustar_modelo(x, y * unidad, nombre).errores[0] / unidad == pytest.approx(
        esperado, 1e-4
    )


@pytest.mark.parametrize("nombre", ["exponencial", "potencia"])
def test_una_y_constante_da_una_curva_plana(nombre):
    assert_allclose(
        mc.ajustar_modelo(range(1, 300), [3] * 299, nombre).coeficientes, [3, 0], atol=1e-12
    )


def test_la_inferencia_es_la_de_su_tangente():
    f, x, y, p, _ = sortear("saturacion", 2)
    (a, b), V = curve_fit(f, x, y, p, xtol=1e-14, ftol=1e-14)
    J = np.c_[x / (b + x), -a * x / (b + x) ** 2]
    margen = stats.t.ppf(0.975, len(x) - 2) * np.sqrt(np.diag(J @ V @ J.T))
    for modelo in ("saturacion", lambda x, p: f(x, *p)):
        ajuste = mc.ajustar_modelo(pd.Series(x, name="S"), y, modelo, p)
        assert_allclose(ajuste.intervalo(x, "media")[1], f(x, a, b) + margen, rtol=1e-6)
        assert_allclose(ajuste.apalancamiento, np.diag(J @ np.linalg.pinv(J)), rtol=1e-5)
        assert ajuste.r2 == pytest.approx(1 - np.sum((y - f(x, a, b)) ** 2) / np.var(y) / len(y))
        assert_allclose(mc.tabla_coeficientes(ajuste).error, np.sqrt(np.diag(V)), rtol=1e-5)
        assert len(mc.tabla_diagnostico(ajuste)) == len(x) and not ajuste.lineal


def test_con_barras_de_error_las_incertidumbres_son_absolutas():
    t, N = np.arange(0, 100, 10), np.array([1010, 690, 520, 345, 262, 170, 131, 95, 60, 48])
    p, V = curve_fit(MODELOS["exponencial"][0], t, N, [1000, -0.03], np.sqrt(N), True)
    ajuste = mc.ajustar_modelo(t, N, "exponencial", sigma=np.sqrt(N))
    a_mano = mc.gauss_newton(lambda t, p: p[0] * np.exp(p[1] * t), t, N, p, sigma=np.sqrt(N))
    assert_allclose([ajuste.errores, a_mano.errores], [np.sqrt(np.diag(V))] * 2, rtol=1e-5)
    assert round(ajuste.errores[1], 5) == 0.00078
    assert ajuste.chi2 == pytest.approx(np.sum((N - p[0] * np.exp(p[1] * t)) ** 2 / N))


@pytest.mark.parametrize(
    ("nombre", "y", "inicial"),
    [
        ("exponencial", [40, 21, 9, 5, 0, 1], [40, -1]),
        ("potencia", [0, 2, 9, 17, 33, 49], [2, 2]),
        ("saturacion", [0, 5, 7, 7.4, 8, 8.4], [10, 1]),
    ],
)
def test_un_cero_no_impide_ajustar(nombre, y, inicial):
    x = np.arange(6.0)
    esperado = curve_fit(MODELOS[nombre][0], x, y, inicial)[0]
    assert_allclose(mc.ajustar_modelo(x, y, nombre).coeficientes, esperado, rtol=1e-5)


@pytest.mark.parametrize("nombre", MODELOS)
def test_con_cualquier_dato_da_un_minimo_o_un_error_del_paquete(nombre):
    azar, llegadas = np.random.default_rng(0), 0
    for caso in range(10):
        x = np.arange(1.0, 9) if caso % 2 else azar.integers(1, 7, 8) * 1.0
        y = [azar.normal(size=8), np.zeros(8), np.ones(8), 3 * x, np.sqrt(x)][caso // 2]
        try:
            ajuste = mc.ajustar_modelo(x, y, nombre)
        except (mc.NoConverge, mc.ErrorDeDatos):
            continue
        llegadas += 1
        for p in ajuste.coeficientes * azar.normal(1, 1e-4, (20, len(ajuste.coeficientes))):
            assert np.sum((y - MODELOS[nombre][0](x, *p)) ** 2) >= ajuste.Se - 1e-12
    assert llegadas


@pytest.mark.parametrize(
    ("modelo", "inicial", "causa"),
    [
        (lambda x, p: p[0] * x, None, "valores iniciales"),
        (lambda x, a, b: a * x + b, [1, 1], "un valor por parámetro"),
        ("gaussiana", [1, 1], "a, b, c, d"),
        ("logaritmico", None, "x vale 0.*logaritmo"),
    ],
)
def test_entradas_malas(modelo, inicial, causa):
    with pytest.raises(mc.ErrorDeDatos, match=causa):
        mc.ajustar_modelo(range(6), [1, 2, 4, 3, 2, 1], modelo, inicial)


def test_un_parametro_que_sobra_no_pasa_por_ajuste():
    with pytest.raises(mc.NoConverge, match="sobra alguno"):
        mc.ajustar_modelo(range(6), [1, 2, 4, 5, 6, 9], lambda x, p: p[0] * p[1] * x, [1, 2])


@pytest.mark.parametrize("nombre", MODELOS)
def test_con_muchos_datos(nombre):
    f, _, _, p, _ = sortear(nombre, 5)
    x = np.linspace(0.2, 10, 30_000)
    y = f(x, *p) + np.random.default_rng(0).normal(0, 0.3, len(x))
    esperado, V = curve_fit(f, x, y, p, xtol=1e-13, ftol=1e-13)
    con_x_fija = mc.ajustar_modelo(x, y, lambda _, p: f(x, *p), p)
    for ajuste in (mc.ajustar_modelo(x, y, nombre), con_x_fija):
        assert_allclose(ajuste.coeficientes, esperado, rtol=1e-6)
        assert_allclose(ajuste.errores, np.sqrt(np.diag(V)), rtol=1e-4)


CASI_REPLICAS = np.repeat(np.linspace(0, 10, 8), 3) + np.tile([0, 0.02, 0.03], 8)
DENSO_EN_EL_PICO = np.r_[0:40:10, 49:51:0.2, 60:101:10]


@pytest.mark.parametrize(
    ("nombre", "x", "p", "ruido"),
    [
        ("sinusoide", CASI_REPLICAS, [1, 0.8, -1.3, 0.4], 0.05),
        ("logistico", CASI_REPLICAS, [1, -1.8, 2.3], 0.07),
        ("gaussiana", np.arange(1024.0), [1, 400, 3, 0], 0.35),  # Un pico débil en un espectro.
        ("gaussiana", np.geomspace(0.01, 1, 400), [1, 0.11, 0.29, 2], 0.07),
        ("gaussiana", np.geomspace(0.01, 1, 6), [-1, 0.51, 0.21, 2], 0.002),
        ("gaussiana", DENSO_EN_EL_PICO, [1, 50.1, 0.3, 2], 0.03),
    ],
)
def test_llega_al_minimo_con_x_mal_repartidas_o_mucho_ruido(nombre, x, p, ruido):
    f = MODELOS[nombre][0]
    for semilla in range(15):
        y = np.random.default_rng(semilla).normal(f(x, *p), ruido)
        Se = np.sum((y - f(x, *curve_fit(f, x, y, p)[0])) ** 2)
        assert mc.ajustar_modelo(x, y, nombre).Se == pytest.approx(Se, rel=1e-5)


def _con_muchos_inicios(nombre, x, y, azar):
    """La menor Se que SciPy alcanza desde 25 inicios al azar, con dos puntos o más por ciclo, y si
    ahí cada parámetro es mayor que su error."""
    (f, rangos), mejor = MODELOS[nombre], (np.inf, False)
    for p in azar.uniform(*np.transpose(rangos), (25, len(rangos))):
        if nombre == "sinusoide":
            p[1] = azar.uniform(0.1, np.pi / np.diff(x).max())
        with np.errstate(all="ignore"):
            p, V, *_ = leastsq(lambda p: f(x, *p) - y, p, full_output=True, maxfev=300)
        if nombre != "sinusoide" or abs(p[1]) < np.pi / np.diff(x).max():
            Se = np.sum((y - f(x, *p)) ** 2)
            mejor = min(
                mejor, (Se, V is not None and (np.diag(V) * Se / (len(x) - len(p)) < p**2).all())
            )
    return mejor


@pytest.mark.parametrize("nombre", MODELOS)
def test_con_pocos_puntos_ningun_inicio_de_scipy_llega_mas_abajo(nombre):
    azar, (f, rangos) = np.random.default_rng(0), MODELOS[nombre]
    for caso in range(60):
        n, p = azar.integers(6, 9), azar.uniform(*np.transpose(rangos))
        x = np.linspace(0.6, 10, n) + azar.uniform(-0.5, 0.5, n) * (caso % 2)
        if nombre == "sinusoide":
            p[1] = azar.uniform(0.4, 0.9 * np.pi / np.diff(x).max())
        y = azar.normal(f(x, *p), np.ptp(f(x, *p)) * azar.choice([0.003, 0.02, 0.05]))
        Se, determinado = _con_muchos_inicios(nombre, x, y, azar)
        try:
            assert mc.ajustar_modelo(x, y, nombre).Se <= Se * (1 + 1e-4), caso
        except mc.NoConverge:  # Pasa si un pico o un escalón cae entre dos puntos.
            assert not determinado, caso


@pytest.mark.parametrize("n", [200, 3000])
def test_un_pico_de_unos_pocos_puntos_se_encuentra_entre_muchos(n):
    azar, f = np.random.default_rng(0), MODELOS["gaussiana"][0]
    for _ in range(25):
        x, p = azar.uniform(0, 10, n), [1, azar.uniform(1, 9), azar.uniform(20, 40) / n, 3]
        y = azar.normal(f(x, *p), 0.05)
        Se = np.sum((y - f(x, *curve_fit(f, x, y, p)[0])) ** 2)
        assert mc.ajustar_modelo(x, y, "gaussiana").Se == pytest.approx(Se, rel=1e-5)


@pytest.mark.parametrize("semilla", range(20))
def test_una_onda_tapada_por_el_ruido_se_encuentra_con_muchos_puntos(semilla):
    azar, f = np.random.default_rng(semilla), MODELOS["sinusoide"][0]
    x, p = azar.uniform(0, 10, 4000), [1, azar.uniform(1, 300), azar.uniform(-3, 3), 2]
    y = azar.normal(f(x, *p), 4)
    Se = np.sum((y - f(x, *curve_fit(f, x, y, p)[0])) ** 2)
    assert mc.ajustar_modelo(x, y, "sinusoide").Se == pytest.approx(Se)


@pytest.mark.parametrize(
    ("y", "inicial"),
    [
        ([-4.39, -4.01, -3.62, -4.01, -6.16, -3.62, -3.35], [1.5, 1.4, 0.2, -5.0]),
        ([-7.71, -8.16, -8.87, -10.27, -13.94, -17.15, -6.83], [5.2, 0.5, 2.1, -11.9]),
    ],
)
def test_dos_ondas_que_pasan_casi_por_los_mismos_puntos_se_prueban_las_dos(y, inicial):
    x = np.geomspace(0.2, 10, 7)
    esperado = curve_fit(MODELOS["sinusoide"][0], x, y, inicial)[0]
    assert_allclose(mc.ajustar_modelo(x, y, "sinusoide").coeficientes, esperado, rtol=1e-4)


def test_un_minimo_mucho_peor_que_un_valle_sin_fondo_no_pasa_por_ajuste():
    y = [11.88, 12.12, 12.07, 11.4, 11.8, 13.44, 16.59, 11.94]
    with pytest.raises(mc.NoConverge, match="finitos y determinados"):
        mc.ajustar_modelo(np.geomspace(0.2, 10, 8), y, "gaussiana")


def test_una_funcion_propia_puede_empezar_en_ceros_pero_no_desbordada():
    f, x, y, p, _ = sortear("exponencial", 1)
    ajuste = mc.ajustar_modelo(x, y, lambda x, p: f(x, *p), [0, 0])
    assert_allclose(ajuste.coeficientes, curve_fit(f, x, y, p)[0], rtol=1e-5)
    with pytest.raises(mc.ErrorDeDatos, match=r"Con ese inicial.*inf"):
        mc.ajustar_modelo(x, y, lambda x, p: f(x, *p), [1, 500])


@pytest.mark.parametrize("por_su_nombre", [False, True])
@pytest.mark.parametrize(
    ("nombre", "verdaderos", "inicial"),
    [("gaussiana", [6, 5, 1.1, 2], [-3, 1.3, 1, 4.5]), ("sinusoide", [3, 2, 0.5, 1], [1, 1, 1, 1])],
)
def test_un_mal_inicio_no_se_queda_en_su_valle(nombre, verdaderos, inicial, por_su_nombre):
    f, x = MODELOS[nombre][0], np.linspace(0.2, 10, 40)
    y = f(x, *verdaderos) + np.random.default_rng(0).normal(0, 0.2, len(x))
    local, mejor = (f(x, *curve_fit(f, x, y, p)[0]) for p in (inicial, verdaderos))
    assert np.sum((y - local) ** 2) > 10 * np.sum((y - mejor) ** 2)
    modelo = nombre if por_su_nombre else lambda x, p: f(x, *p)
    ajuste = mc.ajustar_modelo(x, y, modelo, inicial)
    assert_allclose(ajuste.ajustados, mejor, atol=1e-5)
    assert "mínimo local" in ajuste.avisos[0]


@pytest.mark.parametrize("semilla", range(12))
def test_el_ruido_no_saca_de_su_valle_a_un_buen_inicio(semilla):
    azar, f, verdaderos = np.random.default_rng(semilla), MODELOS["sinusoide"][0], [3, 2, 0.5, 1]
    x = np.sort(azar.uniform(0, 10, 15))
    y = f(x, *verdaderos) + azar.normal(0, 1.5, len(x))
    ajuste = mc.ajustar_modelo(x, y, lambda x, p: f(x, *p), verdaderos)
    assert_allclose(ajuste.ajustados, f(x, *curve_fit(f, x, y, verdaderos)[0]), atol=1e-2)
    assert not ajuste.avisos
