"""Lo que un `Ajuste` necesita saber de su curva, sea o no lineal en los coeficientes."""

from functools import cached_property

import numpy as np

from minicuadrados.ajuste.entradas import Reales
from minicuadrados.ajuste.muestra import Muestra
from minicuadrados.formato.formulas import Ecuacion, Simbolo

Dimension = tuple[int, ...] | None
CASI_UNO = 1e-11  # Un apalancamiento a menos de esto de 1 no se distingue de 1.


class Modelo:
    """Una curva ya ajustada a su `muestra`. Las varianzas van en unidades de s²."""

    muestra: Muestra
    coeficientes: Reales
    grado: int | None = None  # Solo lo tienen los modelos lineales.
    intercepto = True

    def nombrar(self) -> list[tuple[Simbolo, str, Dimension]]:
        """El símbolo de cada coeficiente, qué es, y las potencias de las unidades de y y de cada
        predictor que forman la suya (None si no se saben)."""
        raise NotImplementedError

    def ecuacion(self) -> Ecuacion:
        raise NotImplementedError

    def predecir(self, X: Reales) -> Reales:
        raise NotImplementedError

    def varianza(self, X: Reales) -> Reales:
        """La de ŷ en cada punto."""
        raise NotImplementedError

    @cached_property
    def raiz_de_la_covarianza(self) -> Reales:
        """L, con L·Lᵀ = (CᵀWC)⁻¹."""
        raise NotImplementedError

    def mover(self, z: Reales) -> Reales:
        """Los coeficientes, desviados z veces cada columna de L."""
        return self.coeficientes + self.raiz_de_la_covarianza @ z

    def sensibilidad(self, X: Reales) -> Reales:
        """Cuánto cambia ŷ con cada componente de z: una fila por punto."""
        raise NotImplementedError

    @cached_property
    def residuos(self) -> Reales:
        return self.muestra.y - self.predecir(self.muestra.X)

    @cached_property
    def sumas(self) -> tuple[float, float, float, float]:
        """La suma explicada, Se, St y r²."""
        y, raiz = self.muestra.y, self.muestra.raiz_de_pesos
        raiz = np.ones(len(y)) if raiz is None else raiz
        d = y - self.intercepto * y[0]  # Restar antes un dato deja un 0 exacto si y es constante.
        w = (raiz / raiz.max()) ** 2
        d -= self.intercepto * (w @ d) / w.sum()
        Se, St = (float(v @ v) for v in (raiz * self.residuos, raiz * d))
        return St - Se, Se, St, 1 - Se / St if St else np.nan

    def _apalancamiento_en(self, X: Reales) -> Reales:
        raiz = self.muestra.raiz_de_pesos
        return np.minimum(self.varianza(X) * (1 if raiz is None else raiz**2), 1)

    @cached_property
    def apalancamiento(self) -> Reales:
        return self._apalancamiento_en(self.muestra.X)

    @cached_property
    def holgura(self) -> Reales:
        """1 − hᵢ; `nan` si sin ese punto no hay ajuste."""
        return np.where(self.apalancamiento < 1 - CASI_UNO, 1 - self.apalancamiento, np.nan)

    def vif(self) -> Reales:
        return np.ones(len(self.muestra.nombres_x))

    def reparos(self) -> list[str]:
        """Lo que este modelo en particular tiene que advertir."""
        return []
