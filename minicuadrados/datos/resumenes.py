"""Lo que los números de una fila, o de una tanda, dicen de ella junto a los de arriba.

Las matrices van por columnas, como en la rejilla.
"""

from decimal import Decimal
from math import factorial

import numpy as np

from minicuadrados.datos.cifras import Vector

MAX_ARRIBA = 5000  # filas con que se compara una tanda
_RARO = 1 / 50  # que una medición rompa el orden, vaya aparte o caiga donde una suma
_FALLO = 20  # lo que multiplica la casualidad una columna que no coincide


def casualidad(fila: Vector, arriba: Vector, aparte: bool) -> float:
    """Más o menos, la probabilidad de que una medición coincida así con un resumen de las otras.

    Un número coincide si es el resumen redondeado, con tantas o tan pocas cifras como traiga.

    >>> arriba = np.array([[10, 20, 30, 40], [2.1, 4.0, 6.1, 8.6]])
    >>> [casualidad(np.array(f), arriba, False) < 0.001 for f in ([25, 5], [30, 5.9])]
    [True, False]
    """
    usadas = [j for j, valor in enumerate(fila) if _informa(valor, arriba[j, -MAX_ARRIBA:])][:10]
    n, minimo = arriba.shape[1], max(len(usadas) // 2 + 1, 1 if aparte and len(fila) == 1 else 2)
    if len(usadas) < minimo or n < 3 - aparte:
        return 1.0
    resumenes = _resumenes([arriba[j] for j in usadas])
    fila, arriba = fila[usadas], arriba[usadas, -MAX_ARRIBA:]
    pasos, margenes = np.transpose(list(map(_resolucion, fila, arriba)))
    coinciden = np.abs(resumenes - fila) <= margenes
    coinciden = np.vstack([coinciden, coinciden.any(axis=0)])  # o en cada columna, un resumen
    coinciden[coinciden.sum(axis=1) + (fila[0] == n) < minimo] = False
    if not coinciden.any():
        return 1.0
    alcances = np.nanmax(arriba, axis=1) - np.nanmin(arriba, axis=1)
    alcances = np.minimum(alcances, 4 * np.nanmedian(np.abs(arriba - fila[:, None]), axis=1))
    for j in range(1, len(fila)):  # Si y sigue a x, al coincidir x ya casi coincide y.
        recta, desvio = _recta(arriba[0], arriba[j])
        lejania = abs(np.polyval(recta, fila[0]) - fila[j])
        alcances[j] = np.fmin(alcances[j], 4 * max(desvio, lejania))
    fallos = np.where(fila == n, 1, _FALLO)  # una columna puede traer la cuenta de las filas
    azar = np.where(coinciden, pasos / (alcances + pasos), fallos).prod(axis=1)
    azar[2:] *= _FALLO  # un pie suele empezar por las sumas o por las medias
    es_exacta = (alcances < 1e-6 * pasos)[1:].all() and len(fila) > 1
    azar[0] *= np.inf if es_exacta else _RARO  # con y = 2x, 1, 2, 3, 6 siempre parece una suma
    return float(azar.min() * _desorden(fila[0], arriba[0]) * (_RARO if aparte else 1))


def _informa(valor: float, columna: Vector) -> bool:
    """No lo hace un hueco, ni una constante, ni una numeración que sigue."""
    numera = valor - columna[-1] in (0, 1) and (np.diff(columna[-20:]) == 1).all()
    varia = np.fmin.reduce(columna) < np.fmax.reduce(columna)
    return bool(np.isfinite(valor) and varia and not numera)


def _resumenes(columnas: list[Vector]) -> Vector:
    """Por filas: las sumas, las medias, las dispersiones y, como en ESTIMACION.LINEAL, la recta."""
    llenas = [v[~huecos] if (huecos := np.isnan(v)).any() else v for v in columnas]
    n, sumas, s = np.transpose([(len(v), v.sum(), v[:MAX_ARRIBA].std(ddof=1)) for v in llenas])
    recta = _recta(*columnas)[0] if len(columnas) == 2 else np.nan * s
    dispersiones = s, s * np.sqrt(1 - 1 / n), s**2, s / np.sqrt(n)
    return np.array([sumas, sumas / n, *dispersiones, recta, recta[::-1]])


def _resolucion(valor: float, columna: Vector) -> tuple[float, float]:
    """El paso entre los valores posibles de la columna, y lo que pudo redondearse el valor."""
    v = np.append(columna[np.isfinite(columna)][-30:], valor)
    *previas, suya = (_ultima_cifra(numero) for numero in v)
    unidad = max(min(*previas, suya), 1e-15 * np.abs(v).max())
    paso = unidad * max(np.gcd.reduce(np.diff(np.rint(v / unidad).astype(int))), 1)
    es_calculado = suya < min(previas)  # trae más decimales que su columna
    return paso * (_RARO / 2 if es_calculado else 1), 0.51 * (suya if valor else unidad)


def _ultima_cifra(numero: float) -> float:
    """Lo que vale: 0.01 en 7.07, y 10 en 210."""
    return (
        10.0 ** int(Decimal(f"{numero:.7g}").normalize().as_tuple().exponent) if numero else np.inf
    )


def _desorden(valor: float, x: Vector) -> float:
    """Es raro que una medición rompa el orden, y de esperar que lo siga o sea otra repetición."""
    if np.isclose(valor, [2 * x[-1] - x[-2], x[-1] ** 2 / x[-2]], atol=0).any() and en_orden(x):
        return np.inf  # con el mismo paso o la misma razón
    if continua(np.array([[valor]]), x[None]) or (valor in x and len(set(x)) < len(x)):
        return 1 / _RARO
    if not en_orden(x):
        return 1.0
    a_pasos_iguales = np.ptp(np.diff(x)) < 1e-6 * np.ptp(x)
    return _RARO + (0 if a_pasos_iguales else 2 / factorial(len(set(x[-9:]))))


def _recta(x: Vector, y: Vector) -> tuple[Vector, float]:
    """La pendiente y la ordenada, y la desviación típica de los residuos."""
    puntos = np.array([x[-MAX_ARRIBA:], y[-MAX_ARRIBA:]])
    x, y = puntos[:, np.isfinite(puntos).all(axis=0)]
    if len(x) < 3:
        return np.full(2, np.nan), np.nan
    pendiente = (x - x.mean()) @ (y - y.mean()) / (len(x) * x.var())
    return np.array([pendiente, (y - pendiente * x).mean()]), (y - pendiente * x).std(ddof=2)


def es_incertidumbre(fila: Vector, otras: Vector, fuera_de_orden: bool) -> bool:
    """Si sus números son todos diminutos y la primera columna no podía llegar hasta ellos."""
    if len(fila) < 2 or otras.shape[1] < 4 or not (fila > 0).all():
        return False
    x, tamanos = otras[0], np.abs(otras)
    lejos = np.ptp(x) < x.min() * (1 if en_orden(x) else 9) and (fila < 0.06 * tamanos.T).all()
    return bool(lejos or (fuera_de_orden and (fila < 0.06 * tamanos.max(axis=1)).all()))


def filas_en_cero(filas: Vector) -> int:
    """Las filas sin llenar de una plantilla: dos o más de ceros, tras una columna que subía."""
    filas = filas[~(np.diff(filas) == 1).all(axis=1)]  # sin la numeración
    n = int(np.argmax(np.nan_to_num(filas).any(axis=0)[::-1]))
    return n if len(filas) > 1 and 1 < n < filas.shape[1] - 2 and sube(filas[0, :-n]) else 0


def sube(valores: Vector) -> bool:
    """Si cada uno es mayor que el anterior."""
    return bool((np.diff(valores) > 0).all())


def en_orden(valores: Vector) -> bool:
    """Si nunca bajan o nunca suben."""
    pasos = np.diff(valores[~np.isnan(valores)])
    return bool((pasos >= 0).all() or (pasos <= 0).all())


def continua(filas: Vector, arriba: Vector) -> bool:
    """Si la primera columna sigue el orden que traía, con un paso o una razón parecidos."""
    antes, ahora = (m[0][~np.isnan(m[0])] for m in (arriba[:, -10:], filas))
    if len(antes) < 2 or not len(ahora):
        return bool(len(ahora))
    pasos = np.diff(antes)
    salto = (ahora[0] - antes[-1]) * np.sign(pasos.sum())
    en_razon = antes[-2] > 0 and np.isclose(ahora[0] / antes[-2], (antes[-1] / antes[-2]) ** 2, 0.3)
    return bool(en_orden(antes) and salto > 0 and (salto <= 2.5 * np.abs(pasos).max() or en_razon))


def se_parecen(filas: Vector, arriba: Vector) -> bool:
    """Si van en orden, o caen donde las de arriba sin ser tan pequeñas como una incertidumbre."""
    if filas.shape[1] > 2 and en_orden(filas[0]):
        return True
    menor, mayor = (f.reduce(arriba, axis=1, keepdims=True) for f in (np.fmin, np.fmax))
    margen = (mayor - menor) * (1 + 6 / arriba.shape[1])  # pocas filas dicen poco de su alcance
    lejos = (filas < menor - margen) | (filas > mayor + margen)
    grandes = np.abs(filas) > 0.1 * np.maximum(np.abs(menor), np.abs(mayor))
    dentro = (filas >= menor) & (filas <= mayor)
    lejos |= ~(grandes | dentro | np.isnan(filas)) & (filas.shape[1] < 3)
    de_tamano = grandes.any(axis=0).mean() >= 0.5 or (dentro.all() and not en_orden(arriba[0]))
    return bool(lejos.any(axis=0).mean() < 0.3 and de_tamano)


def son_residuos(filas: Vector, arriba: Vector) -> bool:
    """Si repiten una columna de arriba y, en otra, traen su recta o algo pequeño en torno a 0."""
    repetidas = (filas == arriba).all(axis=1)
    for e, y in zip(filas[~repetidas], arriba[~repetidas], strict=True) if repetidas.any() else ():
        recta, desvio = _recta(x := arriba[repetidas][-1], y)
        curva = np.polyval(recta, x)
        de_la_recta = any(np.abs(e - v).max() < 0.2 * desvio for v in (y - curva, curva - y, curva))
        if de_la_recta or 2 * abs(e.mean()) <= e.std() < 0.3 * np.abs(y).mean():
            return True
    return False


def es_copia(filas: Vector, arriba: Vector) -> bool:
    """Si es la tabla de arriba en otras unidades o linealizada: lejos de ella, y no en su recta."""
    cambian = (np.ptp(arriba, axis=1) * np.ptp(filas, axis=1) > 0) & (filas != arriba).any(axis=1)
    a, b = arriba[cambian], filas[cambian]
    if len(a) < 2 or not ((b.max(1) < a.min(1)) | (b.min(1) > a.max(1))).all():
        return False
    recta, desvio = _recta(*a[:2])
    a_escala = np.allclose(a / a.std(1)[:, None], b / b.std(1)[:, None])
    return a_escala or not np.allclose(np.polyval(recta, b[0]), b[1], 0.25, 3 * desvio)
