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
from minicuadrados.vista.informe.tablas import como_se_midio

_UMBRAL, _UMBRAL_ATIPICO = 0.01, 0.05
_MAX_CITADOS = 3


def advertencias(ajuste: Ajuste) -> list[Any]:
    """Las frases que le tocan a este ajuste."""
    frases: list[Any] = list(ajuste.notas)
    if ajuste.exacto:
        if ajuste.gl:
            frases.append(
                "El modelo pasa por todos los puntos, algo raro en datos medidos: "
                "revisa que y no se haya calculado a partir de x."
            )
    elif ajuste.gl < 3:
        frases.append(
            "Hay muy pocos puntos para tantos coeficientes: los residuos no alcanzan para saber "
            "si el modelo es adecuado."
        )
    else:
        frases += [*_patron(ajuste), *_dispersion(ajuste), *_puntos(ajuste)]
    if ajuste.sigma is not None:
        frases += _barras(ajuste)
    if ajuste.sigma is not None or not ajuste.exacto:
        frases += _coeficientes(ajuste)
    return frases


def _pesos_relativos(ajuste: Ajuste) -> Reales:
    raiz = ajuste.modelo.muestra.raiz_de_pesos
    return np.ones(len(ajuste.y)) if raiz is None else (raiz / raiz.max()) ** 2


def _patron(ajuste: Ajuste) -> Iterator[str]:
    if _mejora_con_curvatura(ajuste) or _hay_rachas(ajuste):
        yield (
            "Los residuos siguen un patrón en vez de repartirse al azar: al modelo le falta algo "
            "(curvatura, otra variable) o los errores no son independientes. Las incertidumbres "
            "pueden ser engañosas, por alto que sea r²."
        )


def _mejora_con_curvatura(ajuste: Ajuste) -> bool:
    """Prueba F: ¿explica mucho más un modelo con términos de mayor grado?"""
    w, e = _pesos_relativos(ajuste), ajuste.residuos / np.abs(ajuste.residuos).max()
    rivales = _rivales(ajuste)
    for columnas, grado in rivales:
        try:
            rival = ajustar(columnas, e, grado, pesos=w, intercepto=ajuste.lineal)
        except ErrorDeDatos:  # los datos no dan para tantos términos
            continue
        if 0 < rival.gl < ajuste.gl:
            sin_explicar = min(rival.Se / (w @ e**2), 1)
            p = special.betainc(rival.gl / 2, (ajuste.gl - rival.gl) / 2, sin_explicar)
            if p < _UMBRAL / len(rivales):
                return True
    return False


def _rivales(ajuste: Ajuste) -> list[tuple[Reales, int]]:
    """Las columnas y el grado de dos modelos que contienen al del ajuste y se curvan más."""
    x = ajuste.x
    if not ajuste.lineal:  # Junto a la solución, el modelo es lineal en las columnas de J.
        J, t = ajuste.modelo.sensibilidad(x.reshape(len(x), -1)), _abscisa(ajuste)
        u = (t - t.mean()) / (np.ptp(t) or 1)
        return [(np.column_stack([J, u**k]), 1) for k in (2, 3)]
    if not ajuste.multiple:
        return [(x, ajuste.grado + 1), (x, ajuste.grado + 2)]
    curvas = x[:, ((x > x.min(axis=0)) & (x < x.max(axis=0))).any(axis=0)]  # no las de 0 y 1
    extras = (curvas, ajuste.ajustados)
    return [(np.column_stack([x, (c - c.mean(axis=0)) ** 2]), 1) for c in extras]


def _hay_rachas(ajuste: Ajuste) -> bool:
    """¿Se parece cada residuo a su vecino? Por azar, su correlación ronda 0 ± 1/√n."""
    w = _pesos_relativos(ajuste)
    _, grupo = np.unique(_abscisa(ajuste)[w > 0], return_inverse=True)  # junta las x repetidas
    e = (np.sqrt(w) * ajuste.residuos / np.abs(ajuste.residuos).max())[w > 0]
    e = np.bincount(grupo, e) / np.sqrt(np.bincount(grupo))
    return bool(e[1:] @ e[:-1] > -special.ndtri(_UMBRAL) * (e @ e) / np.sqrt(len(e)))


def _abscisa(ajuste: Ajuste) -> Reales:
    return ajuste.ajustados if ajuste.multiple else ajuste.x


def _dispersion(ajuste: Ajuste) -> Iterator[str]:
    """¿El tamaño de los residuos crece o decrece a lo largo de su gráfica?"""
    validos = np.isfinite(ajuste.estudentizados) & ajuste.usados
    x, tamano = _abscisa(ajuste)[validos], np.abs(ajuste.estudentizados[validos])
    if np.ptp(x) > 0 and np.ptp(tamano) > 1e-6 and ajustar(x, tamano).valor_p_F < _UMBRAL:
        yield (
            "La dispersión de los residuos cambia de un extremo al otro, más de lo que el ajuste "
            "supone: las bandas serán anchas en una zona y estrechas en otra. Ajusta con pesos "
            "que la reflejen o transforma y."
        )


def _puntos(ajuste: Ajuste) -> Iterator[Frase]:
    usados, gl = ajuste.usados, ajuste.gl - 1 if ajuste.sigma is None else np.inf
    limite = cuantil(1 - _UMBRAL_ATIPICO / usados.sum(), gl)  # Bonferroni
    atipico, h = np.abs(ajuste.estudentizados_externos), ajuste.apalancamiento
    if (filas := _mayores(atipico, limite, usados)).size:
        yield Frase(
            "Dato atípico, mucho más lejos del modelo de lo que cabe esperar: ",
            _citar(ajuste, filas),
            ". Revisa la medición; no lo borres sin un motivo.",
        )
    # Con seis puntos sanos, un extremo pasa de 1 en Cook una de cada tres veces: no basta.
    raro = (h > 2 * h[usados].mean()) | (atipico > cuantil(1 - _UMBRAL, gl))
    influencia = np.where(h > 1 - 1e-9, np.inf, ajuste.cook * raro)
    if (filas := _mayores(influencia, 1, usados)).size:
        yield Frase(
            "Punto influyente, sin el cual el ajuste cambiaría mucho: ",
            _citar(ajuste, filas),
            ". Repite el ajuste sin él y compara.",
        )


def _mayores(medida: Reales, limite: float, usados: np.ndarray) -> np.ndarray:
    filas = np.flatnonzero((medida > limite) & usados)
    return filas[np.argsort(-medida[filas], kind="stable")]


def _citar(ajuste: Ajuste, filas: np.ndarray) -> Frase:
    """Cita los puntos por sus valores y, si vienen de un archivo, por su fila."""
    citas: list[Any] = []
    nombres = (*simbolos(len(ajuste.nombres_x)), "y")
    for i in filas[:_MAX_CITADOS]:
        valores = (como_se_midio(v[None])[0] for v in np.append(ajuste.x[i], ajuste.y[i]))
        piezas = [p for n, v in zip(nombres, valores, strict=True) for p in ("; ", f"{n} = ", v)]
        fila = ajuste.origen and ajuste.indice is not None and ajuste.origen.fila(ajuste.indice[i])
        citas.append(Frase(f"fila {fila} " * bool(fila), "(", *piezas[1:], ")"))
    return Frase(
        *intercalar(citas + [f"{len(filas) - len(citas)} más"] * (len(filas) > len(citas)))
    )


def _barras(ajuste: Ajuste) -> Iterator[str]:
    if ajuste.valor_p_chi2 < _UMBRAL:
        yield (
            "χ² es demasiado grande: el modelo no describe los datos o las barras de error se "
            "quedan cortas. En ambos casos, la incertidumbre real es mayor que la de la tabla."
        )
    elif ajuste.valor_p_chi2 > 1 - _UMBRAL:
        yield "χ² es demasiado pequeño: las barras de error parecen exageradas."


def _coeficientes(ajuste: Ajuste) -> Iterator[Frase]:
    """En un polinomio solo se juzga el último: los otros dependen de dónde está el cero de x."""
    pares = list(zip(ajuste.simbolos, ajuste.valores_p, strict=True))[ajuste.intercepto :]
    dudosos = [a for a, p in (pares if ajuste.multiple else pares[-1:]) if p > 0.05]
    if dudosos and ajuste.lineal:
        yield Frase(
            "El intervalo del 95 % de ",
            *intercalar(dudosos),
            " incluye el cero: estos datos no bastan para asegurar ni siquiera su signo.",
        )
