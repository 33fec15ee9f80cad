"""De qué hay que cuidarse en un ajuste, dicho en frases llanas.

Las pruebas avisan con p < 0.01: son varias, y con 0.05 alguna saltaría a menudo por azar. La de los
atípicos usa 0.05, porque con los pocos puntos de una práctica dejaría pasar errores evidentes.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np
from scipy import special

from minicuadrados.ajuste.ajustar import ajustar
from minicuadrados.ajuste.distribuciones import cuantil
from minicuadrados.ajuste.entradas import Reales
from minicuadrados.ajuste.resultado import Ajuste
from minicuadrados.ajuste.rotulos import simbolos
from minicuadrados.errores import ErrorDeDatos
from minicuadrados.formato.bloques import Frase
from minicuadrados.formato.texto import intercalar
from minicuadrados.vista.informe.tablas import como_se_midio, medible

_UMBRAL, _UMBRAL_ATIPICO = 0.01, 0.05
_MAX_CITADOS = 3


def advertencias(ajuste: Ajuste) -> Iterator[Any]:
    """Las frases que le tocan a este ajuste."""
    yield from ajuste.notas
    if ajuste.exacto and ajuste.gl:
        yield (
            "El modelo pasa por todos los puntos, algo raro en datos medidos: "
            "revisa que y no se haya calculado a partir de x."
        )
    if not ajuste.exacto:
        yield from _de_los_residuos(ajuste)
    if ajuste.sigma is not None and ajuste.valor_p_chi2 < _UMBRAL:
        yield (
            "χ² es demasiado grande: el modelo no describe los datos o las barras de error se "
            "quedan cortas. En ambos casos, la incertidumbre real es mayor que la de la tabla."
        )
    if ajuste.sigma is not None and ajuste.valor_p_chi2 > 1 - _UMBRAL:
        yield "χ² es demasiado pequeño: las barras de error parecen exageradas."
    if ajuste.lineal and medible(ajuste) and (dudosos := _dudosos(ajuste)):
        causa = " incluye el cero: estos datos no bastan para asegurar ni siquiera su signo."
        yield Frase("El intervalo del 95 % de ", *intercalar(dudosos), causa)


def _de_los_residuos(ajuste: Ajuste) -> Iterator[Any]:
    if ajuste.gl < 3:
        yield (
            "Hay muy pocos puntos para tantos coeficientes: los residuos no alcanzan para saber "
            "si el modelo es adecuado."
        )
        return
    raiz = ajuste.modelo.muestra.raiz_de_pesos
    w = np.ones(len(ajuste.y)) if raiz is None else (raiz / raiz.max()) ** 2
    e = ajuste.residuos / np.abs(ajuste.residuos).max()  # A escala, para que nada se desborde.
    t = ajuste.ajustados if ajuste.multiple else ajuste.x  # El eje de la gráfica de residuos.
    if _mejora_con_curvatura(ajuste, t, e, w) or _hay_rachas(t[w > 0], (np.sqrt(w) * e)[w > 0]):
        yield (
            "Los residuos siguen un patrón en vez de repartirse al azar: al modelo le falta algo "
            "(curvatura, otra variable) o los errores no son independientes. Las incertidumbres "
            "pueden ser engañosas, por alto que sea r²."
        )
    if _cambia_la_dispersion(ajuste, t):
        yield (
            "La dispersión de los residuos cambia de un extremo al otro, más de lo que el ajuste "
            "supone: las bandas serán anchas en una zona y estrechas en otra. Ajusta con pesos "
            "que la reflejen o transforma y."
        )
    yield from _puntos(ajuste)


def _mejora_con_curvatura(ajuste: Ajuste, t: Reales, e: Reales, w: Reales) -> bool:
    """Prueba F: ¿explica mucho más un modelo con términos de mayor grado?"""
    for columnas, grado in _rivales(ajuste, t):
        try:
            rival = ajustar(columnas, e, grado, pesos=w, intercepto=ajuste.lineal)
        except ErrorDeDatos:  # los datos no dan para tantos términos
            continue
        if 0 < rival.gl < ajuste.gl:
            sin_explicar = min(rival.Se / (w @ e**2), 1)
            p = special.betainc(rival.gl / 2, (ajuste.gl - rival.gl) / 2, sin_explicar)
            if p < _UMBRAL / 2:  # Son dos pruebas.
                return True
    return False


def _rivales(ajuste: Ajuste, t: Reales) -> list[tuple[Reales, int]]:
    """Las columnas y el grado de dos modelos que contienen al del ajuste y se curvan más."""
    x = ajuste.x
    if not ajuste.lineal:  # Junto a la solución, el modelo es lineal en las columnas de J.
        J = ajuste.modelo.sensibilidad(x.reshape(len(x), -1))
        u = (t - t.mean()) / (np.ptp(t) or 1)
        return [(np.column_stack([J, u**k]), 1) for k in (2, 3)]
    if not ajuste.multiple:
        return [(x, ajuste.grado + 1), (x, ajuste.grado + 2)]
    curvas = x[:, ((x > x.min(axis=0)) & (x < x.max(axis=0))).any(axis=0)]  # no las de 0 y 1
    return [(np.column_stack([x, (c - c.mean(axis=0)) ** 2]), 1) for c in (curvas, t)]


def _hay_rachas(t: Reales, e: Reales) -> bool:
    """¿Se parece cada residuo a su vecino? Por azar, su correlación ronda 0 ± 1/√n."""
    _, grupo = np.unique(t, return_inverse=True)  # junta las x repetidas
    e = np.bincount(grupo, e) / np.sqrt(np.bincount(grupo))
    return bool(e[1:] @ e[:-1] > -special.ndtri(_UMBRAL) * (e @ e) / np.sqrt(len(e)))


def _cambia_la_dispersion(ajuste: Ajuste, t: Reales) -> bool:
    """¿El tamaño de los residuos crece o decrece a lo largo de su gráfica?"""
    validos = np.isfinite(ajuste.estudentizados) & ajuste.usados
    t, tamano = t[validos], np.abs(ajuste.estudentizados[validos])
    return np.ptp(t) > 0 and np.ptp(tamano) > 1e-6 and ajustar(t, tamano).valor_p_F < _UMBRAL


def _puntos(ajuste: Ajuste) -> Iterator[Frase]:
    usados, gl = ajuste.usados, ajuste.gl - 1 if ajuste.sigma is None else np.inf
    limite = cuantil(1 - _UMBRAL_ATIPICO / usados.sum(), gl)  # Bonferroni
    atipico, h = np.abs(ajuste.estudentizados_externos), ajuste.apalancamiento
    if citas := _citar(ajuste, atipico, limite):
        que = "Dato atípico, mucho más lejos del modelo de lo que cabe esperar: "
        yield Frase(que, *citas, ". Revisa la medición; no lo borres sin un motivo.")
    # Con seis puntos sanos, un extremo pasa de 1 en Cook una de cada tres veces: no basta.
    raro = (h > 2 * h[usados].mean()) | (atipico > cuantil(1 - _UMBRAL, gl))
    if citas := _citar(ajuste, np.where(h > 1 - 1e-9, np.inf, ajuste.cook * raro), 1):
        que = "Punto influyente, sin el cual el ajuste cambiaría mucho: "
        yield Frase(que, *citas, ". Repite el ajuste sin él y compara.")


def _citar(ajuste: Ajuste, medida: Reales, limite: float) -> list[Any]:
    """Los puntos que más pasan del límite, por sus valores y, si son de un archivo, su fila."""
    cuales = np.flatnonzero((medida > limite) & ajuste.usados)
    citas: list[Any] = []
    for i in cuales[np.argsort(-medida[cuales], kind="stable")][:_MAX_CITADOS]:
        *xs, y = (como_se_midio(v[None])[0] for v in np.append(ajuste.x[i], ajuste.y[i]))
        x = [Frase(f"{n} = ", v, "; ") for n, v in zip(simbolos(len(xs)), xs, strict=True)]
        fila = fila_en_el_archivo(ajuste, i)
        citas.append(Frase(f"fila {fila} (" if fila else "(", *x, "y = ", y, ")"))
    if len(cuales) > _MAX_CITADOS:
        citas.append(f"{len(cuales) - _MAX_CITADOS} más")
    return intercalar(citas)


def fila_en_el_archivo(a: Ajuste, i: int) -> int | None:
    return a.origen.fila(a.indice[i]) if a.origen and a.indice is not None else None


def _dudosos(ajuste: Ajuste) -> list[Any]:
    """En un polinomio solo se juzga el último: los otros dependen de dónde está el cero de x."""
    pares = list(zip(ajuste.simbolos, ajuste.valores_p, strict=True))[ajuste.intercepto :]
    return [a for a, p in (pares if ajuste.multiple else pares[-1:]) if p > 0.05]
