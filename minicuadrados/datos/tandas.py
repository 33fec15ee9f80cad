"""Una tanda son filas de datos seguidas y con la misma clase de rótulo.

Cada una pierde su pie, si resume a las filas de arriba, y entra si es más de lo mismo.
"""

import numpy as np

from minicuadrados.datos import resumenes
from minicuadrados.datos.cifras import Vector
from minicuadrados.datos.cuerpo import Cuerpo
from minicuadrados.datos.rejilla import seguidas
from minicuadrados.datos.resumenes import MAX_ARRIBA, casualidad, continua, en_orden, se_parecen

_IMPROBABLE = 1 / 2000  # con una casualidad menor, la fila es un resumen
_DUDOSO = 1 / 50  # con una menor, se pregunta
_MAX_PIE = 5  # filas sin etiqueta que pueden cerrar una tanda


class Tandas:
    """Quita de `cuerpo.datos` lo que no son mediciones; cuenta las series y anota sus dudas.

    Con `literal`, solo puede salir una fila que lleve una etiqueta de resumen.
    """

    def __init__(self, cuerpo: Cuerpo, literal: bool) -> None:
        self.cuerpo, self.literal = cuerpo, literal
        self.series, self.dudosas, self.dentro = 1, list[int](), list[Vector]()
        if not literal:
            self._apartar_la_primera()
        lugares = np.flatnonzero(cuerpo.datos)
        a_doble_espacio = len(lugares) > 2 and np.median(np.diff(lugares[:99])) >= 2
        self.paso, grande = 2 if a_doble_espacio else 1, len(lugares) > MAX_ARRIBA
        bordes, k, limpias = self._bordes(lugares), 0, 0
        paciencia, final = (3, len(bordes) - 3) if grande else (30, len(bordes) - 1 - _MAX_PIE)
        while k < len(bordes) - 1:
            if limpias > paciencia and k < final:  # tras varias tandas limpias, a las últimas
                self.dentro.append(lugares[bordes[k] : bordes[final]])
                saltos = np.diff(lugares[bordes[k] - 1 : bordes[final]]) > self.paso
                self.series, k = self.series + int(saltos.sum()) * (not literal), final
            entera = self._examinar(lugares[bordes[k] : bordes[k + 1]], k >= final or not grande)
            k, limpias = k + 1, limpias + 1 if entera else 0

    def _bordes(self, lugares: Vector) -> Vector:
        """En los huecos, en los cambios de rótulo o en la mitad, si ahí se repite la tabla."""
        cortes = (np.diff(lugares) > self.paso) | np.diff(self.cuerpo.rotas[seguidas(lugares)])
        if 8 <= len(lugares) < MAX_ARRIBA and not cortes.any():
            una, otra = np.array_split(self.cuerpo.numeros(lugares)[0], 2)
            cortes[len(una) - 1] = np.array_equal(una, otra)
        return np.unique([0, *(1 + np.flatnonzero(cortes)).tolist(), len(lugares)])

    def _examinar(self, tanda: Vector, con_todas: bool) -> bool:
        """Admite lo que valga de la tanda, y dice si fue toda."""
        n = len(tanda)
        if not self.literal or self.cuerpo.vagas[tanda[0]]:
            n = self._sin_pie(tanda, con_todas)
            n = 0 if n and self.dentro and not self._es_mas_de_lo_mismo(tanda[:n]) else n
        if n:
            es_otra = self._va_aparte(tanda) and (n > 2 or not self._continua(tanda))
            self.series += es_otra and not self.literal
            self.dentro.append(tanda[:n])
        self.cuerpo.datos[tanda[n:]] = False
        return n == len(tanda)

    def _va_aparte(self, tanda: Vector) -> bool:
        return bool(self.dentro and tanda[0] - self.dentro[-1][-1] > self.paso)

    def _antes(self) -> Vector:
        return np.concatenate([t[-MAX_ARRIBA:] for t in self.dentro[-30:]])[-MAX_ARRIBA:]

    def _continua(self, tanda: Vector) -> bool:
        return continua(self.cuerpo.numeros(tanda[:9]), self.cuerpo.numeros(self._antes()[-10:]))

    def _apartar_la_primera(self) -> None:
        """Al principio, sale una incertidumbre o la única fila sin rótulo que rompa el paso."""
        cuerpo, primeras = self.cuerpo, np.flatnonzero(self.cuerpo.datos[:100])
        if len(primeras) < 4:
            return
        numeros = cuerpo.numeros(primeras)
        fila, otras = numeros[:, 0], numeros[:, 1:]
        sale = np.ptp(otras[0]) < otras[0].min() and resumenes.es_incertidumbre(fila, otras, False)
        completas = numeros[np.isfinite(numeros[:, :3]).all(axis=1), :3]
        if np.flatnonzero(cuerpo.rotas[primeras[:-2]]).tolist() == [0] and len(completas) > 1:
            sin_rotulo = not cuerpo.tipos[cuerpo.franja.llenas[0], primeras[0]]
            sale = sale or (sin_rotulo and not np.isclose(*np.diff(completas[0])))
        cuerpo.datos[primeras[0]] = not sale

    def _sin_pie(self, tanda: Vector, con_todas: bool) -> int:
        """Cuántas filas quedan sin las últimas, si resumen a su tanda, a la anterior o a todas."""
        cuerpo, rota, dudosas = self.cuerpo, self.cuerpo.rotas[tanda[0]], []
        ultimas = cuerpo.numeros(tanda[-100:])
        n = len(tanda) - resumenes.filas_en_cero(ultimas)
        for c in [0] if rota else range(n)[-_MAX_PIE if n < MAX_ARRIBA else -2 :]:
            filas = cuerpo.numeros(tanda[c:n][:3])
            le_siguen_otras = not rota and filas.shape[1] > 2 and en_orden(filas[0])
            if le_siguen_otras or (c > 99 and continua(filas, cuerpo.numeros(tanda[c - 10 : c]))):
                continue
            propia = self.dentro[-1] if self.dentro and not c else tanda[:c]
            bases = [cuerpo.numeros(propia)] if len(propia) else []
            if 0 < len(propia) < MAX_ARRIBA and np.ptp(cuerpo.filas[propia]) >= len(propia):
                bases.append(cuerpo.numeros(propia, con_omitidas=True))  # el resumen sí las contó
            if con_todas and len(self.dentro) > (c == 0):
                bases.append(cuerpo.numeros(np.concatenate([*self.dentro, tanda[:c]])))
            aparte = not c and bool(rota or self._va_aparte(tanda))
            azar = min((_azar_del_pie(filas, base, aparte) for base in bases), default=1)
            if azar < _IMPROBABLE:
                cuerpo.resumenes[tanda[c:n]] = True
                return c
            if azar < _DUDOSO and not rota:
                dudosas.append(tanda[c])
        self.dudosas += dudosas
        fila, otras = ultimas[:, -1], ultimas[:, :-1]
        return n - (not rota and resumenes.es_incertidumbre(fila, otras, resumenes.sube(otras[0])))

    def _es_mas_de_lo_mismo(self, tanda: Vector) -> bool:
        """Tras un resumen o una tanda ajena, no basta con que una o dos filas se parezcan."""
        cuerpo, antes, aparte = self.cuerpo, self._antes(), self._va_aparte(tanda)
        filas, arriba = cuerpo.numeros(tanda[:MAX_ARRIBA]), cuerpo.numeros(antes)
        if cuerpo.rotas[tanda[0]]:
            return self._lo_es_con_otro_rotulo(tanda, filas, arriba)
        if filas.shape == arriba.shape and len(tanda) > 3 and not continua(filas, arriba):
            es_copia = len(cuerpo.franja.llenas) == len(filas) and resumenes.es_copia(filas, arriba)
            if es_copia or resumenes.son_residuos(filas, arriba):
                return False
        if not aparte or cuerpo.plenas[tanda].mean() < 0.5 * cuerpo.plenas[antes].mean():
            return not aparte
        tras_algo = (cuerpo.resumenes | cuerpo.plenas)[antes[-1] + 1 : tanda[0]].any()
        se_repiten = len(tanda) > 1 and np.isin(filas[0, :50], arriba[0]).mean() > 0.5
        parecidas = (len(tanda) > 2 or not tras_algo) and se_parecen(filas, arriba)
        parecidas |= (
            len(antes) <= 2 * len(self.dentro) and not tras_algo
        )  # los huecos son costumbre
        return bool(se_repiten or parecidas or continua(filas, arriba))

    def _lo_es_con_otro_rotulo(self, tanda: Vector, filas: Vector, arriba: Vector) -> bool:
        """Si le siguen más datos, si ya hubo otras así o si sus números van con los de arriba."""
        cuerpo, j, pegada = self.cuerpo, self.cuerpo.franja.llenas[0], not self._va_aparte(tanda)
        rotulo = cuerpo.rejilla.texto(cuerpo.filas[tanda[0]], j)
        con_palabras = cuerpo.palabras[tanda].any()
        es_costumbre = len(tanda) > _MAX_PIE or cuerpo.rotas[self._antes()].any()
        if cuerpo.datos[tanda[-1] + 1 :][:1].any() or (
            pegada and es_costumbre and not con_palabras
        ):
            return True
        if con_palabras or (cuerpo.vagas[tanda[0]] and rotulo[:1] not in "Mm"):  # Baja, Alta, Media
            return False
        llenas = np.isfinite(filas).all(axis=1)
        sigue = llenas.sum() > 1 and continua(filas[llenas], arriba[llenas])
        con_nombre = pegada and rotulo and j not in cuerpo.franja.de_valores
        return bool(sigue or (con_nombre and se_parecen(filas, arriba)))


def _azar_del_pie(filas: Vector, arriba: Vector, aparte: bool) -> float:
    """Un resumen seguido de mediciones, y no de otro resumen, es más bien una casualidad."""
    azar, resto = casualidad(filas[:, 0], arriba, aparte), filas[:, 1:]
    if azar >= _DUDOSO or aparte or not resto.size or not se_parecen(resto, arriba):
        return azar
    son_extremos = np.array_equal(np.sort(resto[-2:]), np.sort(arriba[-2:])[:, [0, -1]])
    return azar if son_extremos or casualidad(resto[:, 0], arriba, True) < _DUDOSO else 100 * azar
