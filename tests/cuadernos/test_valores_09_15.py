"""Las cifras que citan las lecciones 9, 10, 14 y 15, recalculadas con statsmodels y SciPy."""

import nbformat
import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from scipy import stats
from scipy.optimize import curve_fit
from statsmodels.formula.api import ols, wls
from statsmodels.stats.stattools import durbin_watson

import minicuadrados as mc
from minicuadrados.aula.practica import pregunta_de, veredicto
from minicuadrados.contenido.ejercicios.leccion09a import T
from tests.repositorio import RAIZ

FRENADO, HALD, AVES, PLANTA, CO2, PUEBLA, MERCURIO = map(
    mc.cargar, ["frenado", "hald", "pinguinos", "amoniaco", "co2", "temp_puebla", "mercurio"]
)
ENZIMA = mc.cargar("puromicina").query("tratada == 1")
CEMENTO = ols("calor ~ x1 + x2 + x3 + x4", HALD).fit()


def faltan(leccion, *frases):
    """Las frases que no aparecen en la prosa de la lección."""
    (ruta,) = (RAIZ / "notebooks").glob(f"{leccion}_*.ipynb")
    celdas = nbformat.read(ruta, 4).cells
    prosa = " ".join(celda.source for celda in celdas if celda.cell_type == "markdown")
    return [frase for frase in frases if frase not in prosa]


def loo(ajuste):
    return np.sqrt(np.mean(ajuste.get_influence().resid_press ** 2))


def saturacion(x, a, b):
    return a * x / (b + x)


def test_inferencia():
    recta = ols("distancia ~ velocidad", FRENADO).fit()
    a_35 = recta.get_prediction(pd.DataFrame({"velocidad": [35]}))
    decada, todos = (ols("temperatura ~ anio", PUEBLA[:n]).fit() for n in (10, 40))
    assert not faltan(
        "09a",
        "entre {:.2f} y {:.2f} m a".format(*recta.conf_int().iloc[1]),
        "entre {:.1f} y {:.1f} m".format(*a_35.conf_int()[0]),
        f"necesitar {a_35.conf_int(obs=True)[0, 1]:.1f} m",
        f"Con {decada.pvalues['anio']:.3f} no",
        "de ${:.3f}$ a ${:.3f}$".format(*decada.conf_int().iloc[1]),
        "va de {:.3f} a {:.3f}".format(*todos.conf_int().iloc[1]),
    )


def test_diagnostico():
    formula = "perdida ~ aire + temperatura + acido"
    con, sin = ols(formula, PLANTA).fit(), ols(formula, PLANTA[:20]).fit()
    influencia = con.get_influence()
    palanca = influencia.hat_matrix_diag
    assert np.flatnonzero(influencia.cooks_distance[0] > 0.5).tolist() == [20]
    assert not faltan(
        "09b",
        f"$r^2 = {con.rsquared:.2f}$",
        f"de {con.params['temperatura']:.2f} a {sin.params['temperatura']:.2f}",
        f"La fila {palanca.argmax()} tiene la mayor palanca, {palanca.max():.2f}",
    )


def test_el_panel_de_los_datos_reales_es_el_que_dice_la_respuesta():
    azar = np.random.RandomState(1)
    azar.normal(size=(5, 50))
    assert not faltan("09b", f"Es el panel {'ABCDEF'[azar.randint(6)]}.")


def test_validacion():
    ruido = sm.add_constant(np.random.RandomState(2).normal(size=(13, 10)))
    timo = sm.OLS(HALD["calor"], ruido).fit()
    parabola = ols("distancia ~ velocidad + I(velocidad**2)", FRENADO).fit()
    pasado = ols("co2 ~ I(anio - 1975) + I((anio - 1975)**2)", CO2.query("anio <= 1990")).fit()
    futuro = CO2.query("anio > 1990")
    assert (futuro["co2"] < pasado.get_prediction(futuro).conf_int(obs=True)[:, 0]).all()
    assert round(loo(timo) / loo(CEMENTO)) == 12
    assert not faltan(
        "09c",
        f"el {100 * timo.rsquared:.0f} %",
        f"$F = {CEMENTO.fvalue:.1f}$",
        f"pasa de {stats.f.ppf(0.95, 4, 8):.2f}",
        f"valor p de {parabola.pvalues.iloc[2]:.3f}",
    )


def test_pesos():
    grupos = AVES.groupby(AVES["aleta"] // 10)
    medias, sigma = grupos[["aleta", "masa"]].mean(), grupos["masa"].sem()
    recta, parabola = (
        wls(f"masa ~ aleta{mas}", medias, weights=sigma**-2).fit() for mas in ("", " + I(aleta**2)")
    )
    assert [np.sum(abs(ajuste.resid) < sigma) for ajuste in (recta, parabola)] == [2, 5]
    y = ENZIMA["velocidad"]
    inversos = ols("I(1 / velocidad) ~ I(1 / concentracion)", ENZIMA).fit()
    curva, techo = 1 / inversos.fittedvalues, 1 / inversos.params.iloc[0]
    ocultos = (inversos.resid / (y - curva)) ** 2
    assert (y > curva)[y.nlargest(4).index].all() and np.sum(y > techo) == 3
    assert not faltan(
        "10a",
        f"salió {recta.ssr:.1f}",
        f"sería {techo:.1f}",
        f"pesa como {ocultos.max() / ocultos.min():.0f} datos",
    )


def test_no_lineal():
    p, covarianza = curve_fit(saturacion, ENZIMA["concentracion"], ENZIMA["velocidad"], [200, 0.1])
    residuos = ols("np.log(presion) ~ I(1 / (temperatura + 273.15))", MERCURIO).fit().resid
    assert np.sign(residuos[-14:]).tolist() == [-1] + [1] * 7 + [-1] * 6
    assert not faltan(
        "10b",
        rf"${p[0]:.0f} \pm {covarianza[0, 0] ** 0.5:.0f}$",
        f"un {100 * np.abs(np.expm1(residuos)).max():.0f} %",
    )


def test_categorias():
    una, paralelas, libres = (
        ols(f"masa ~ aleta{mas}", AVES).fit() for mas in ("", " + especie", " * especie")
    )
    _, barbijo, papua, aleta = paralelas.params
    assert not faltan(
        "14",
        f"son {aleta:.1f} g",
        f"pesa {papua:.0f} g más",
        f"barbijo, {-barbijo:.0f} g menos",
        f"ahorra {paralelas.compare_f_test(una)[0]:.1f} veces",
        f"pesan {-libres.params['especie[T.Papúa]']:.0f} g *menos*",
        f"unos {loo(paralelas) - loo(libres):.0f} gramos",
    )


def loo_ridge(tabla, lam):
    """La última columna contra las demás, con el *ridge* de statsmodels."""
    fallos = []
    for i in tabla.index:
        resto = tabla.drop(index=i)
        centrada = tabla - resto.mean()
        Z, y = (
            (centrada / (resto.std() * (len(resto) - 1) ** 0.5)).iloc[:, :-1],
            centrada.iloc[:, -1],
        )
        modelo = sm.OLS(y.drop(index=i), Z.drop(index=i))
        fallos.append(
            y[i] - Z.loc[i] @ modelo.fit_regularized(alpha=lam / len(resto), L1_wt=0).params
        )
    return np.sqrt(np.mean(np.square(fallos)))


def test_remuestreo():
    errores = [loo_ridge(HALD, lam) for lam in (0.01, 0.02, 0.03)]
    assert np.argmin(errores) == 1
    assert not faltan("15", f"de {loo(CEMENTO):.2f} a {errores[1]:.2f} cal/g")


def test_los_valores_criticos_tabulados():
    for gl, niveles in T.items():
        for nivel, t in niveles.items():
            assert t == pytest.approx(stats.t.ppf(0.5 + nivel / 200, gl), rel=1e-8)


def test_las_claves_coinciden_con_statsmodels():
    papuas = ols("masa ~ aleta", AVES.query("especie == 'Papúa'")).fit()
    influencia = CEMENTO.get_influence()
    producto = ols("perdida ~ aire * temperatura", PLANTA).fit().params
    puntos = pd.DataFrame({"x": [0, 1, 2], "y": [1, 3, 2]})
    respuestas = {
        "9.4": papuas.get_prediction(pd.DataFrame({"aleta": [220]})).conf_int(obs=True, alpha=0.1)[
            0
        ],
        "9.17": lambda e: durbin_watson(e),
        "9.18": [influencia.hat_matrix_diag.argmax(), influencia.cooks_distance[0].argmax()],
        "10.10": wls("y ~ x", puntos, weights=[1, 1, 4]).fit().params,
        "14.6": CEMENTO.compare_f_test(ols("calor ~ x1 + x2", HALD).fit())[0],
        "14.7": producto["aire"] + producto["aire:temperatura"] * np.array([18, 27]),
        "15.7": [loo_ridge(mc.cargar("longley"), lam) for lam in (0, 1e-4, 0.02)],
    }
    assert [n for n, valor in respuestas.items() if veredicto(n, valor).estado != "correcta"] == []


@pytest.mark.parametrize("semilla", range(5))
def test_el_intervalo_remuestreado_pasa_con_otra_semilla(semilla):
    def factor(x, y, axis):
        return 2 ** (((x * y).mean(axis) - x.mean(axis) * y.mean(axis)) / x.var(axis))

    datos, azar = tuple(np.log(FRENADO.to_numpy().T)), np.random.RandomState(semilla)
    opciones = {"paired": True, "n_resamples": 2000, "method": "percentile", "random_state": azar}
    intervalo = stats.bootstrap(datos, factor, **opciones).confidence_interval
    assert veredicto("15.4", list(intervalo)).estado == "correcta"


def test_las_formas_equivalentes_de_una_respuesta_correcta_pasan():
    papuas = AVES.query("especie == 'Papúa'")
    intervalo = mc.ajustar(papuas["aleta"], papuas["masa"]).intervalo([220], "prediccion", 0.9)
    respuestas = {
        "9.3": [21.33, 76.25],
        "9.4": intervalo,
        "9.7": [True, True, False, True],
        "9.9": 68.3,
        "15.2": 36.4,
    }
    assert [n for n, valor in respuestas.items() if veredicto(n, valor).estado != "correcta"] == []


def test_un_error_de_concepto_no_se_llama_redondeo():
    papuas = ols("masa ~ aleta", AVES.query("especie == 'Papúa'")).fit()
    centro, margen = papuas.params @ [1, 220], stats.norm.ppf(0.95) * papuas.scale**0.5
    assert "normal" in veredicto("9.4", [centro - margen, centro + margen]).mensaje
    assert "1/Σw" in pregunta_de("10.1").revisar([10.1, 0.1]).mensaje
