"""Leer una curva al revés: qué x produce la y que se midió."""

import math
from typing import Any

import numpy as np

from minicuadrados.ajuste.entradas import Reales, entero, numeros
from minicuadrados.ajuste.medida import Dispersion, Medida
from minicuadrados.ajuste.modelo import Modelo
from minicuadrados.ajuste.muestra import Muestra
from minicuadrados.errores import ErrorDeDatos
from minicuadrados.formato.bloques import Frase
from minicuadrados.formato.numeros import Valor
from minicuadrados.formato.texto import enumerar

_ERROR_DE_LA_PENDIENTE = 0.2  # Con más, el intervalo de la x despejada acierta menos del 93 %.


def varianza_de_la_lectura(muestra: Muestra, replicas: Any, peso: Any, sigma: Any) -> float:
    """En unidades de s². Solo trae error en y, aunque los patrones lo tuvieran también en x."""
    en_y = muestra if muestra.sigma is None else muestra._replace(raiz_de_pesos=1 / muestra.sigma)
    return np.ravel(en_y.varianza_de_un_dato(peso, sigma))[0] / entero(replicas, "replicas", 1)


def despejar(
    modelo: Modelo, y: Any, varianza: float, s: float, dispersion: Dispersion, unidad: str
) -> Medida:
    """El error de x es el de la lectura y el de la curva, juntos, divididos entre la pendiente."""
    muestra, y = modelo.muestra, numeros(y, "y")
    if len(muestra.nombres_x) > 1 or muestra.niveles or modelo.grado == 0:
        raise ErrorDeDatos(
            "Para despejar x, el ajuste debe depender de un solo predictor numérico."
        )
    if y.ndim:
        raise ErrorDeDatos(
            "y debe ser un solo número. Si son réplicas de una muestra, usa "
            "despejar(np.mean(y), replicas=len(y)); si son muestras distintas, despeja cada una."
        )
    usadas = muestra.X[... if muestra.pesos is None else muestra.pesos > 0]
    menor, mayor = float(usadas.min()), float(usadas.max())
    with np.errstate(all="ignore"):
        x = _invertir(modelo, float(y), menor, mayor)
    de_la_lectura = s * math.sqrt(varianza)
    de_la_curva = s * modelo.sensibilidad(np.array([[x]]))[0]
    paso = max(1e-5 * (mayor - menor), 1e-9 * abs(x)) or 1e-5
    m = _pendiente(modelo, x, paso, s, math.hypot(de_la_lectura, *de_la_curva))
    aportes: dict = {(dispersion, j): -v / m for j, v in enumerate(de_la_curva)}
    aportes[dispersion, object()] = de_la_lectura / m
    nota = Frase(
        "Extrapolación: el resultado queda fuera del rango de los datos, que va de ",
        *(Valor(menor), " a ", Valor(mayor), ". Nada asegura que la curva siga igual ahí."),
    )
    return Medida(x, aportes, str(unidad), () if menor <= x <= mayor else (nota,))


def exigir_recta(modelo: Any, accion: str) -> None:
    if not isinstance(modelo, Modelo) or modelo.grado != 1 or len(modelo.muestra.nombres_x) > 1:
        raise ErrorDeDatos(f"{accion} solo tiene sentido con rectas: usa ajustar(x, y).")


def ruido_en_x(modelo: Modelo, s: float) -> float:
    """La desviación estándar de una lectura, en unidades de x."""
    exigir_recta(modelo, "Calcular los límites de detección y de cuantificación")
    muestra, b = modelo.muestra, abs(modelo.coeficientes[-1])
    if not s * math.hypot(*modelo.raiz_de_la_covarianza[-1]) < _ERROR_DE_LA_PENDIENTE * b:
        raise ErrorDeDatos(
            "La pendiente es tan incierta que los límites no significarían nada. "
            "Mide más patrones, en un rango más amplio."
        )
    x = np.abs(muestra.X[:, 0])  # Si los puntos pesan distinto, manda el más cercano al blanco.
    if muestra.pesos is not None:
        s /= math.sqrt(muestra.pesos[np.where(muestra.pesos > 0, x, np.inf).argmin()])
    return float((s if muestra.sigma is None else muestra.sigma[x.argmin()]) / b)


def _invertir(modelo: Modelo, y: float, menor: float, mayor: float) -> float:
    """La única x entre `menor` y `mayor` donde la curva vale y; si no, la más cercana."""
    lejos = (mayor - menor or abs(mayor)) * np.r_[0, np.geomspace(1e-3, 1e9, 160)]
    dentro = _cruces(modelo, y, np.linspace(menor, mayor, 401))
    if len(dentro) > 1:
        lista = enumerar([Valor(x, 4).escribir() for x in dentro[:4]])
        raise ErrorDeDatos(
            f"La curva vale {y:g} en más de un lugar (x = {lista}). "
            "Ajusta solo el tramo en que siempre sube o siempre baja."
        )
    lados = menor - lejos, mayor + lejos
    cruces = dentro or [x for lado in lados for x in _cruces(modelo, y, _misma_rama(modelo, lado))]
    if not cruces:
        raise ErrorDeDatos(f"La curva no llega a valer {y:g}. Revisa la lectura y sus unidades.")
    return min(cruces, key=lambda x: max(menor - x, x - mayor))


def _misma_rama(modelo: Modelo, x: Reales) -> Reales:
    """x, hasta donde la curva da la vuelta o salta una asíntota: lo que sigue es otra rama."""
    sentido = np.sign(np.diff(modelo.predecir(x[:, None])))
    return x[: 1 + np.cumprod(sentido == sentido[0]).sum()]


def _cruces(modelo: Modelo, y: float, x: Reales) -> list[float]:
    from scipy.optimize import brentq

    def falta(t: float) -> float:
        return modelo.predecir(np.array([[t]]))[0] - y

    f, cruces = modelo.predecir(x[:, None]) - y, set()
    for i in np.flatnonzero(np.sign(f[:-1]) * np.sign(f[1:]) <= 0)[:8]:
        t = brentq(falta, x[i], x[i + 1], xtol=1e-15 * abs(x[i + 1] - x[i]) + 1e-300)
        if abs(falta(t)) <= min(abs(f[i]), abs(f[i + 1])):  # Una asíntota no es un cruce.
            cruces.add(t)
    return sorted(cruces)


def _pendiente(modelo: Modelo, x: float, paso: float, s: float, error_de_y: float) -> float:
    """dy/dx en x, si está bien determinada y no cambia mucho dentro del error de la x despejada."""
    with np.errstate(all="ignore"):
        lados = np.array([[x - paso], [x + paso]])
        m = (np.diff(modelo.predecir(lados)) / np.diff(lados[:, 0]))[0]
        antes, despues = modelo.sensibilidad(lados)
        duda = s * np.hypot.reduce(despues - antes, initial=0) / (2 * paso)
        alcance = 2 * error_de_y / abs(m)
        a, centro, b = modelo.predecir(np.array([[x - alcance], [x], [x + alcance]]))
        comba = max(abs(a - centro + m * alcance), abs(b - centro - m * alcance))
    if not (duda <= _ERROR_DE_LA_PENDIENTE * abs(m) and comba <= error_de_y + 1e-12 * abs(centro)):
        raise ErrorDeDatos(
            f"La curva vale eso en x = {x:g}, pero ahí es tan plana, o su pendiente tan incierta, "
            "que un ± engañaría. Mide más patrones, en un rango más amplio, o diluye la muestra."
        )
    return m
