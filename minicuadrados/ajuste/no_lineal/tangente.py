"""El modelo linealizado en un punto: el paso que propone y cómo saber si ya es un mínimo."""

import math

import numpy as np

from minicuadrados.ajuste.entradas import Reales
from minicuadrados.ajuste.no_lineal.problema import EPS, Problema, Punto, jacobiana, norma
from minicuadrados.errores import NoConverge

COSENO = 1e-7  # En un mínimo, el residuo es perpendicular a J: se tolera este coseno.


class Tangente:
    """Junto a p, f(p + Δ) ≈ f(p) + J·Δ. El `paso` de Gauss-Newton resuelve JᵀJ·Δ = Jᵀe."""

    def __init__(self, problema: Problema, punto: Punto) -> None:
        p, curva, Se = punto
        self.problema, self.p, self.curva, self.Se = problema, p, curva, Se
        if not self.Se < math.inf:
            raise NoConverge("el paso llevó a donde el modelo no está definido o se desborda")
        self.J, self.h = jacobiana(problema.f, p, curva)
        B = self.J.T @ self.J
        largos = np.sqrt(B.diagonal())
        self.L = _raiz_de_la_inversa(self.J, B, largos)
        u = (problema.y - curva) @ self.J @ self.L
        self.paso = self.L @ u
        self.promesa = norma(u)  # ‖J·paso‖: cuánto movería la curva el paso entero.
        self.redondeo = 16 * EPS * (norma(problema.y) + largos @ abs(p))  # El de la curva.

    def exigir_minimo(self) -> None:
        """No poder bajar no basta: lo que falta debe ser puro redondeo, y el paso entero, corto."""
        e = math.sqrt(self.Se)
        if not self.promesa <= COSENO * e + math.sqrt(self.redondeo * (self.redondeo + e)):
            raise NoConverge("ninguna fracción del paso baja Se, aunque el punto no es un mínimo")
        if (huyen := abs(self.paso) > np.maximum(1e-3 * abs(self.p), self.h)).any():
            raise NoConverge(f"Se ya casi no baja, pero p[{huyen.argmax()}] sigue alejándose")

    def vecino_mas_bajo(self) -> Punto | None:
        """El paso también se anula en una cima o en un collado: busca cerca un punto más bajo."""
        s = math.sqrt(self.Se / max(len(self.J) - len(self.p), 1))
        liston = (1 - 1e-10) * self.Se - self.redondeo * math.sqrt(self.Se)
        for fila in self.L:  # Cada parámetro se mueve una décima de su error; los demás lo siguen.
            vecino = self.problema.en(self.p + self.L @ fila * (s / 10 / norma(fila)))
            if vecino.Se < liston:
                return vecino
        return None


def _raiz_de_la_inversa(J: Reales, B: Reales, largos: Reales) -> Reales:
    """L, con L·Lᵀ = B⁻¹ y B = JᵀJ. Con las columnas de largo 1, las unidades no importan."""
    if not 0 < min(largos) <= sum(largos) < math.inf:
        raise NoConverge("el modelo deja de estar definido junto a ese punto")
    valores, V = np.linalg.eigh(B / largos / largos[:, None])
    if not valores[0] > 1e-6:  # Entonces JᵀJ pierde demasiadas cifras (lección 8): se usa J.
        _, s, Vt = np.linalg.svd(np.linalg.qr(J / largos, "r"))
        valores, V = s**2, Vt.T
        if s[-1] < COSENO / 10 * s[0]:
            raise NoConverge(
                "ahí los datos no distinguen un parámetro de los demás; quizá sobra alguno"
            )
    return V / np.sqrt(valores) / largos[:, None]


def consejo(metodo: str, causa: NoConverge, historial: list[Reales]) -> NoConverge:
    return NoConverge(
        f"{metodo} no convergió (iteración {len(historial) - 1}): {causa}. Revisa que el "
        "modelo tenga la forma de los datos, parte de valores más cercanos a la solución y, "
        "si x está lejos de cero (años, fechas), réstale su primer valor.",
        np.array(historial),
    )
