"""Un modelo no lineal ya ajustado. Sus errores son los de su tangente en el mínimo."""

import numpy as np

from minicuadrados.ajuste.entradas import Reales
from minicuadrados.ajuste.limites import es_constante
from minicuadrados.ajuste.modelo import Dimension, Modelo
from minicuadrados.ajuste.muestra import Muestra, fijo
from minicuadrados.ajuste.no_lineal.modelos import Familia
from minicuadrados.ajuste.no_lineal.problema import FuncionModelo
from minicuadrados.ajuste.no_lineal.tangente import Tangente
from minicuadrados.errores import ErrorDeDatos
from minicuadrados.formato.formulas import Ecuacion, Plantilla, Simbolo, letra
from minicuadrados.formato.numeros import Valor

_PEOR_QUE_UNA_CONSTANTE = (
    "Cuidado: este mínimo local ajusta peor que una constante. Prueba otro inicio u otro modelo."
)
_OTRO_VALLE = (
    "Tu inicio llevaba a un mínimo local, y este otro ajusta claramente mejor. Si querías ajustar "
    "solo una parte de los datos, como un pico entre varios, pasa solo esos puntos."
)


class ModeloPropio(Modelo):
    """La función f(x, p) del usuario, en su mínimo; `mudado` si no es el del valle de su inicio."""

    def __init__(self, muestra: Muestra, f: FuncionModelo, minimo: Tangente, mudado: bool) -> None:
        self.muestra, self.f, self.mudado = muestra, f, mudado
        self.p, self.h, self.L = minimo.p, minimo.h, minimo.L / minimo.problema.escala
        self.coeficientes, self.raiz_de_la_covarianza = fijo(self.p.copy()), self.L
        # Ya mismo: f puede depender de variables del cuaderno que después cambien.
        self.residuos = muestra.y - self.predecir(muestra.X)

    def _x(self, X: Reales) -> Reales:
        """Lo que recibe f."""
        return X if X.shape[1] > 1 else X[:, 0]

    def _curva(self, X: Reales, p: Reales) -> Reales:
        with np.errstate(all="ignore"):
            valores = np.array(self.f(self._x(X), p.copy()), float).ravel()
        if len(valores) != len(X):
            raise ErrorDeDatos(
                f"f da {len(valores)} valores para {len(X)} puntos. Escríbela de modo que solo "
                "dependa de sus argumentos, x y p."
            )
        return valores

    def nombrar(self) -> list[tuple[Simbolo, str, Dimension]]:
        return [(letra("p", j), f"p[{j}]", None) for j in range(len(self.p))]

    def ecuacion(self) -> Ecuacion:
        return Ecuacion([Simbolo("f(x, p)", "f(x, p)", "f(x, p)")])

    def predecir(self, X: Reales) -> Reales:
        return self._curva(X, self.p)

    def sensibilidad(self, X: Reales) -> Reales:
        cambios = [self._curva(X, self.p + h) - self._curva(X, self.p - h) for h in np.diag(self.h)]
        return np.transpose(cambios) / (2 * self.h) @ self.L

    def varianza(self, X: Reales) -> Reales:
        return (self.sensibilidad(X) ** 2).sum(axis=1)

    def reparos(self) -> list[str]:
        varia = not es_constante(self.muestra.minimos[-1], self.muestra.maximos[-1])
        peor = bool(varia and self.sumas[-1] < -0.002)
        return [_OTRO_VALLE] * self.mudado + [_PEOR_QUE_UNA_CONSTANTE] * peor


class ModeloConNombre(ModeloPropio):
    """Se ajusta con x medida desde x₀; los coeficientes se refieren a la x original."""

    def __init__(
        self, muestra: Muestra, familia: Familia, x0: float, minimo: Tangente, mudado: bool
    ) -> None:
        self.familia, self.x0 = familia, x0
        super().__init__(muestra, familia.f, minimo, mudado)
        p = np.array(familia.devolver(self.p, x0))
        if familia.amplitud == 0 and self.p[0] and not 1e-300 < abs(p[0]) < 1e300:
            raise ErrorDeDatos(
                "x está tan lejos del origen que el parámetro a no cabe en un número de la "
                "computadora. Resta a x su primer valor o, en una potencia, divídela entre él."
            )
        self.coeficientes = fijo(np.array(familia.preferir(p)))
        self._vueltas = self.coeficientes - p  # Las que se le quitaron a una fase.
        # La parte imaginaria de g(p + iδ) es g′(p)·δ, sin ninguna resta que pierda cifras.
        movidos = familia.devolver(self.p[:, None] + 1e-20j * minimo.L, x0)
        self.raiz_de_la_covarianza = np.imag(movidos) * 1e20 / minimo.problema.escala

    def _x(self, X: Reales) -> Reales:
        return self.familia.local(X[:, 0], self.x0)

    def nombrar(self) -> list[tuple[Simbolo, str, Dimension]]:
        return [(letra(nombre), *resto) for nombre, resto in self.familia.parametros.items()]

    def reparos(self) -> list[str]:
        return super().reparos() + self.familia.reparos(self.coeficientes)

    def mover(self, z: Reales) -> Reales:
        return self.familia.devolver(self.p + self.L @ z, self.x0) + self._vueltas

    def ecuacion(self) -> Ecuacion:
        """Con las cifras que hacen falta para dar la curva al 0.1 % del rango de y."""
        x, curva = self.muestra.X[:, 0], self.predecir(self.muestra.X)
        for cifras in range(6, 18):
            p = [float(Valor(v, cifras).escribir()) for v in self.coeficientes]
            with np.errstate(all="ignore"):
                if abs(self.familia.f(x, p) - curva).max() <= 5e-4 * np.ptp(self.muestra.y):
                    break
        valores = (Valor(v, cifras) for v in self.coeficientes)
        patron, nombres = self.familia.patron, self.familia.parametros
        return Ecuacion([Plantilla(patron, dict(zip(nombres, valores, strict=True)))])
