"""Las cuentas de la pizarra, con arreglos de fracciones exactas: se redondea solo al escribir."""

from decimal import Decimal, localcontext
from fractions import Fraction
from itertools import chain
from math import prod
from typing import Any

import numpy as np

from minicuadrados.ajuste.ajustar import ajustar
from minicuadrados.ajuste.entradas import Reales
from minicuadrados.errores import ErrorDeDatos
from minicuadrados.vista.pizarra.convenio import Convenio
from minicuadrados.vista.pizarra.hoja import a_la_vista
from minicuadrados.vista.pizarra.redondeo import CIFRAS, Redondeo, copiar, orden, son_cortos

_MAX_CIFRAS = 30

Monomio = tuple[int, ...]  # los exponentes de (x₁, …, xₘ, y): (2, 1) es x²·y


def _producto(p: Monomio, q: Monomio) -> Monomio:
    return tuple(i + j for i, j in zip(p, q, strict=True))


def _evaluar(monomio: Monomio, columnas: np.ndarray) -> np.ndarray:
    primero, *otros = [c**e for c, e in zip(columnas, monomio, strict=True) if e]
    return prod(otros, start=primero)


def _eliminar(M: np.ndarray) -> list[np.ndarray]:
    """[B | z] y cómo queda tras anular cada columna. B es definida positiva: no se pivotea."""
    etapas = [M]
    for j in range(len(M) - 1):
        M = M.copy()
        M[j + 1 :] -= np.outer(M[j + 1 :, j] / M[j, j], M[j])
        etapas.append(M)
    return etapas


def _despejar(triangular: np.ndarray, j: int, a: np.ndarray) -> Fraction:
    """aⱼ, a partir de su fila y de los coeficientes que le siguen."""
    pivote, *factores, z = triangular[j, j:]
    return (z - sum(factores * a[j + 1 :])) / pivote


def _sustituir(triangular: np.ndarray) -> np.ndarray:
    a = np.zeros(len(triangular), object)
    for j in reversed(range(len(a))):
        a[j] = _despejar(triangular, j, a)
    return a


def cuarta_cifra(cuadrado: Fraction) -> Fraction:
    """Lo que vale la cuarta cifra de √cuadrado; hasta el millón, a lo sumo 1."""
    exponente = orden(cuadrado) // 2 - 3
    return Fraction(10) ** (exponente if exponente > 3 else min(exponente, 0))


class Calculo:
    """Sumas, eliminación y coeficientes del ajuste de la última columna de `datos`.

    `convenio` y `letras` dicen cómo se llamará cada cosa al escribirla.
    """

    def __init__(self, datos: Reales, grado: int, convenio: Convenio, letras: str = "xy") -> None:
        ajustar(datos[:, :-1], datos[:, -1], grado)  # si no hay solución única, explica por qué
        self.convenio, self.letras = convenio, letras
        self.puntos, ancho = datos.shape
        self.variables = [tuple(int(i == j) for i in range(ancho)) for j in range(ancho)]
        *xs, self.y = self.variables
        potencias = [(j, 0) for j in range(1, grado + 1)]
        self.base: list[Monomio] = [(0,) * ancho, *(xs if len(xs) > 1 else potencias)]
        # Con 15 cifras, 0.1 + 0.2 vuelve a ser 0.3; una columna que casi no varía va con todas.
        self._formatos = [".15g" if np.ptp(c) > 1e-3 * abs(c).max() else "" for c in datos.T]
        self._visibles = self._columnas(datos[a_la_vista(self.puntos)], Fraction)

        # Cada casilla de [B | z] es la suma de un monomio sobre todos los puntos.
        self.monomios = [[_producto(p, q) for q in [*self.base, self.y]] for p in self.base]
        y2 = _producto(self.y, self.y)
        self.sumas = self._sumar(datos, {*xs, y2, *chain(*self.monomios)})
        M = np.array([[self.sumas[m] for m in fila] for fila in self.monomios])
        self.etapas = _eliminar(M)
        self.factores = [E[j + 1 :, j] / E[j, j] for j, E in enumerate(self.etapas[:-1])]
        self.intermedios = [*chain(*self.factores), *np.ravel(self.etapas)]
        self.a = _sustituir(self.etapas[-1])

        # Se = Σy² − a·z: sin redondeo la resta no pierde nada, y ahorra recorrer los datos.
        self.media = self.sumas[self.y] / self.puntos
        self.St = max(self.sumas[y2] - self.puntos * self.media**2, Fraction(0))
        self.Se = max(self.sumas[y2] - self.a @ M[:, -1], Fraction(0))

        # En ŷ importa hasta la cuarta cifra de un residuo típico.
        self.unidad = cuarta_cifra(max(self.Se, self.St / 10**8) / self.puntos or self.media**2)
        self.redondeo = self._elegir_redondeo()
        self.decimales = Redondeo(self.redondeo.cifras)  # para lo que nunca va en fracciones

    def columna(self, monomio: Monomio) -> Any:
        """El valor del monomio en cada fila a la vista."""
        return _evaluar(monomio, self._visibles) if any(monomio) else self._visibles[0] ** 0

    def _columnas(self, filas: Reales, tipo: type) -> np.ndarray:
        pares = zip(filas.T.tolist(), self._formatos, strict=True)
        return np.array([[tipo(format(v, f)) for v in columna] for columna, f in pares], object)

    def _sumar(self, datos: Reales, monomios: set[Monomio]) -> dict[Monomio, Fraction]:
        """Con `Decimal`, que es más rápido, y por tramos, para no llenar la memoria."""
        sumas = dict.fromkeys(filter(any, monomios), Decimal(0))
        with localcontext(prec=400):  # cabe entera la potencia 20 de un dato de 17 cifras
            for inicio in range(0, len(datos), 4096):
                columnas = self._columnas(datos[inicio : inicio + 4096], Decimal)
                for m in sumas:
                    sumas[m] += _evaluar(m, columnas).sum()
        return {m: Fraction(sumas.get(m, len(datos))) for m in monomios}  # Σ1 = n + 1

    def _elegir_redondeo(self) -> Redondeo:
        """Las cifras justas para que quien repita un paso llegue al mismo ajuste."""
        fracciones = son_cortos([*self.intermedios, *self.a])
        for cifras in range(CIFRAS, _MAX_CIFRAS + 1):
            if self._coincide(copiar(self.a, cifras)) and (fracciones or self._se_retoma(cifras)):
                return Redondeo(cifras, fracciones)
        raise ErrorDeDatos(
            f"Para escribir estas cuentas sin falsearlas harían falta más de {_MAX_CIFRAS} cifras "
            "por número. Resta a x un valor central (con años, x - 2000), baja el grado o usa "
            "ajustar, que no necesita escribirlas."
        )

    def _se_retoma(self, cifras: int) -> bool:
        """¿Llega al mismo ajuste quien copia una matriz, o un despeje, y sigue desde ahí?"""
        a, triangular = copiar(self.a, cifras), copiar(self.etapas[-1], cifras)
        try:
            desde_matrices = (_sustituir(_eliminar(copiar(M, cifras))[-1]) for M in self.etapas)
            desde_despejes = [_despejar(triangular, j, a) for j in range(len(a))]
            return all(map(self._coincide, chain(desde_matrices, [desde_despejes])))
        except ZeroDivisionError:  # con tan pocas cifras, el sistema es singular
            return False

    def _coincide(self, otros: Any) -> bool:
        """¿Dan la misma curva (hasta media unidad) y los mismos coeficientes (hasta 5 cifras)?"""
        B, d = self.etapas[0][:, :-1], otros - self.a
        if not d.any():
            return True
        tope = self.puntos * (self.unidad / 2) ** 2
        iguales = (abs(d) <= abs(self.a) / 10**5) | (d**2 * B.diagonal() <= tope / 10**4)
        return iguales.all() and d @ B @ d <= tope
