"""Lo que se saca de la eliminación: los coeficientes, las predicciones y sus varianzas."""

from collections.abc import Sequence
from decimal import Decimal
from functools import cached_property

import numpy as np

from minicuadrados.ajuste.entradas import Reales
from minicuadrados.ajuste.resolvedor.base import Base, bloques
from minicuadrados.ajuste.resolvedor.factorizacion import Factores, raiz_de_la_inversa, sustituir
from minicuadrados.ajuste.resolvedor.precision import a_decimal, a_par, combinar, muchas_cifras

# La base se conoce con unas 30 cifras: lo que quede por debajo de esto es un cero.
CERO = Decimal("1e-28")


class Solucion:
    """Los coeficientes c en la base centrada, y su traducción a las unidades de los datos.

    `raiz_mayor` es la raíz del mayor peso, entre la que se dividieron todas antes de sumar.
    """

    def __init__(self, base: Base, factores: Factores, raiz_mayor: float):
        self.base, self.factores, self.raiz_mayor = base, factores, raiz_mayor
        self.exacta = factores.U.dtype == object
        with muchas_cifras():
            self.c = list(map(Decimal, sustituir(factores.U, base.p)))
            self.ruido = CERO * (sum(map(abs, self.c)) + 1)

    def coeficientes(self, origen: Sequence[float]) -> list[Decimal]:
        """Los coeficientes (`Decimal`) de 1, (x − origen), (x − origen)²…"""
        with muchas_cifras():
            escala = Decimal(self.base.escalas[-1])
            a = self.base.a_potencias(self.c, origen)
            a[0] += Decimal(self.base.centros[-1]) * escala
            dudas = self.base.a_potencias([self.ruido] * len(self.c), origen, cota=True)
            return [v / escala if abs(v) > d else Decimal(0) for v, d in zip(a, dudas, strict=True)]

    @cached_property
    def sumas_de_cuadrados(self) -> tuple[Decimal, Decimal]:
        """La suma explicada y la residual. Por separado, r² no sale de una resta."""
        U, D, _ = self.factores
        with muchas_cifras():
            partes = a_decimal(D * U[:, -1] ** 2)
            partes[partes <= (10 * self.ruido) ** 2 * a_decimal(D[0])] = Decimal(0)
            partes *= (Decimal(self.raiz_mayor) / Decimal(self.base.escalas[-1])) ** 2
            return sum(partes[self.base.intercepto : -1], Decimal(0)), partes[-1]

    @cached_property
    def W(self) -> np.ndarray:
        """W·Wᵀ = (CᵀC)⁻¹ en la base centrada, con los pesos originales."""
        with muchas_cifras():
            W = a_decimal(raiz_de_la_inversa(self.factores, self.base.p))
            return W / Decimal(self.raiz_mayor)

    @cached_property
    def raiz_de_la_covarianza(self) -> np.ndarray:
        """L con L·Lᵀ = (CᵀC)⁻¹ en las unidades de los datos."""
        with muchas_cifras():
            L = self.base.a_potencias(list(self.W), [0] * self.base.m)
            return np.array(L[not self.base.intercepto :])

    def predecir(self, X: Reales) -> Reales:
        # Con 32 cifras si cuesta poco, o si los sumandos son tan grandes que se van a cancelar.
        preciso = len(X) <= 2000 or self.ruido > 1000 * CERO
        return 0.0 - self.residuos(X, np.broadcast_to(0.0, len(X)), preciso)

    def residuos(self, X: Reales, y: Reales, preciso: bool) -> Reales:
        """y − ŷ, restando en la base centrada."""
        c, e = a_par(np.array([*self.c, Decimal(-1)])), np.empty(len(X))
        for tramo in bloques(len(X)):
            if preciso:
                e[tramo] = np.add(*combinar(c, self.base.filas_precisas(X[tramo], y[tramo])))
            else:
                e[tramo] = c[0] @ self.base.filas(X[tramo], y[tramo])
        return 0.0 - e / self.base.escalas[-1]

    def varianza_unitaria(self, X: Reales) -> Reales:
        """c(x)ᵀ(CᵀC)⁻¹c(x) en cada punto: la varianza de ŷ, en unidades de s²."""
        W = self.W.astype(float)
        preciso = self.exacta and np.abs(W).max() > 1000 * W[0, 0]
        columnas = [a_par(w) for w in self.W.T] if preciso else []
        v = np.empty(len(X))
        for tramo in bloques(len(X)):
            if preciso:
                alto, bajo = self.base.filas_precisas(X[tramo], 0.0)
                Q = np.array([np.add(*combinar(w, (alto[:-1], bajo[:-1]))) for w in columnas])
            else:
                Q = W.T @ self.base.filas(X[tramo], 0.0)[:-1]
            v[tramo] = np.einsum("ij,ij->j", Q, Q)
        return v
