"""Las cifras de las lecciones 11, 12 y 16 y de sus ejercicios, con statsmodels y SciPy."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from scipy.optimize import curve_fit
from statsmodels.formula.api import ols

import minicuadrados as mc
from minicuadrados.aula.practica import pregunta_de, veredicto
from tests.cuadernos.test_valores_09_15 import faltan


def muestra(nombre):
    return pd.read_csv(
        mc.ruta_de(f"muestra_{nombre}.csv"), sep=";", decimal=",", skiprows=2, names=["x", "y"]
    )


def acepta(numero, valor, *frases):
    ejercicio = pregunta_de(numero)
    assert veredicto(ejercicio, valor).estado == "correcta"
    assert not [frase for frase in frases if frase not in ejercicio.solucion]


def test_los_resortes():
    hoja = pd.read_excel(mc.ruta_de("muestra_resortes.xlsx"), 1, header=None, usecols="B:C")
    hoja.columns = ["x", "y"]
    duro, todo, blando = (
        hoja[filas].astype(float) for filas in (slice(3, 9), slice(3, 11), slice(15, 21))
    )
    recta, forzada = ols("y ~ x", duro).fit(), ols("y ~ x - 1", duro).fit()
    (a0, a1), (e0, e1) = recta.params, recta.bse
    assert not faltan(
        "11",
        rf"{a0:.2f} \pm {e0:.2f}",
        rf"{a1:.4f} \pm {e1:.4f}",
        f"Un {forzada.rsquared:.3f} parece",
        f"de {recta.scale**0.5:.2f} cm a {forzada.scale**0.5:.1f} cm",
    )
    assert ols("y ~ x", todo).fit().params["x"] > 2 * a1 and recta.resid.abs().max() < 0.2
    pendiente = stats.linregress(blando["x"], blando["y"]).slope
    acepta("11.1", pendiente, f"{pendiente:.4f}")


def test_el_pendulo():
    recta, forzada = (ols(f"I(y**2) ~ x{fin}", muestra("pendulo")).fit() for fin in ("", " - 1"))
    g, g0 = (4 * np.pi**2 / r.params["x"] for r in (recta, forzada))
    error, error0 = (
        g * recta.bse["x"] / recta.params["x"],
        g0 * forzada.bse["x"] / forzada.params["x"],
    )
    assert not faltan(
        "12",
        f"Sale {g:.4f}",
        rf"{g / recta.params['x']:.2f} \times {recta.bse['x']:.3f} = {error:.2f}",
        f"El error baja a {error0:.2f}",
        f"El error es {recta.t_test([1, 1]).sd.item():.3f}, y no {np.hypot(*recta.bse):.3f}",
    )
    assert (round((9.78 - g) / error, 1), round((9.78 - g0) / error0)) == (1, 6)


def test_la_calibracion():
    recta = ols("y ~ x", muestra("calibracion")).fit()
    (a0, a1), s = recta.params, recta.scale**0.5
    assert not faltan("12", f"Entre {3.3 * s / a1:.2f} y {10 * s / a1:.2f}")
    x = (0.655 - a0) / a1
    error = np.hypot(s / 3**0.5, recta.t_test([1, x]).sd.item()) / a1
    acepta("12.6", [5 * x, 5 * error], rf"{5 * x:.2f} \pm {5 * error:.2f}")


def test_la_desintegracion():
    def semivida(f, inicial, filas=None):
        x, y = muestra("decaimiento")[:filas].to_numpy().T
        p, V = curve_fit(f, x, y, inicial, np.sqrt(y), absolute_sigma=True)
        return -np.log(2) / p[1], np.log(2) / p[1] ** 2 * V[1, 1] ** 0.5

    con_fondo = lambda x, a, b, c: a * np.exp(b * x) + c, [1000, -0.005, 50]
    valor, error = semivida(*con_fondo)
    sin_fondo, _ = semivida(lambda x, a, b: a * np.exp(b * x), [1000, -0.005])
    assert not faltan("12", rf"{valor:.0f} \pm {error:.0f}$ s", f"en {sin_fondo - valor:.0f} s")
    assert np.divide(*semivida(*con_fondo, 5)[::-1]) == pytest.approx(0.5, abs=0.05)


def test_arrhenius_y_dos_resortes():
    k = [0.0021, 0.0044, 0.0079, 0.0158, 0.0266, 0.0481]
    recta = stats.linregress(1 / (np.arange(20, 71, 10) + 273.15), np.log(k))
    Ea, error = -8.314e-3 * recta.slope, 8.314e-3 * recta.stderr
    acepta("12.8", [Ea, error], rf"{Ea:.1f} \pm {error:.1f}")
    largos = [13.0, 14.1, 15.1, 16.0, 16.8, 18.1], [12.6, 13.5, 14.7, 15.6, 16.8, 17.7]
    a, b = (stats.linregress(np.arange(50, 301, 50), largo) for largo in largos)
    t = (b.slope - a.slope) / np.hypot(a.stderr, b.stderr)
    acepta("12.9", t, f"Son {t:.1f} errores")


def test_los_cerezos():
    cerezos = mc.cargar("cerezos")
    modelo = ols("np.log(volumen) ~ np.log(diametro) + np.log(altura)", cerezos).fit()
    (_, d, a), (_, ed, ea) = modelo.params, modelo.bse
    fuera = cerezos["volumen"] * (1 - np.exp(-modelo.get_influence().resid_press))
    arbol = modelo.get_prediction({"diametro": [0.4], "altura": [24]})
    assert not faltan(
        "16",
        rf"{d:.2f} \pm {ed:.2f}",
        rf"{a:.1f} \pm {ea:.1f}",
        f"con {np.sqrt(np.mean(fuera**2)):.3f} m³",
        f"unos {np.exp(arbol.predicted_mean[0]):.2f} m³",
        "entre {:.2f} y {:.2f}".format(*np.exp(arbol.conf_int(obs=True)[0])),
        f"= {modelo.scale**0.5:.3f}",
    )
    cono = ols("volumen ~ I(diametro**2 * altura) - 1", cerezos).fit()
    (c,), (error,) = cono.params, cono.bse
    acepta("16.1", [c, error], rf"{c:.3f} \pm {error:.3f}")


def test_el_geiser_y_los_paises():
    espera = ols("espera ~ duracion", mc.cargar("geiser")).fit().get_prediction({"duracion": [4]})
    intervalo = espera.conf_int(obs=True)[0]
    acepta("16.2", intervalo, "Entre {:.1f} y {:.1f}".format(*intervalo))
    vida = ols("vida ~ np.log2(pib)", mc.cargar("paises")).fit()
    acepta("16.3", vida.params.iloc[1], f"{vida.params.iloc[1]:.1f} años")
    por_diez = ols("vida ~ np.log10(pib)", mc.cargar("paises")).fit()
    assert "de {:.0f} a {:.0f}".format(*por_diez.conf_int().iloc[1]) in pregunta_de("16.5").solucion
    assert not faltan("16", f"= {por_diez.rsquared:.2f}", f"{por_diez.params.iloc[1]:.4f} años")
