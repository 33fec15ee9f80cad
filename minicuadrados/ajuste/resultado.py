"""`Ajuste`: el resultado de `ajustar` y de `ajustar_modelo`.

La inferencia supone errores independientes y normales, de varianza σ²/w. Sin `sigma`, σ se estima
con s_y/x y se usa la t de Student; con `sigma` es conocida y se usa la normal.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from operator import attrgetter
from typing import Any, Literal

import numpy as np

from minicuadrados.ajuste import calibracion, entradas, medida, resumen
from minicuadrados.ajuste.distribuciones import cuantil, dividir, especiales, valor_p
from minicuadrados.ajuste.entradas import Reales
from minicuadrados.ajuste.medida import Dispersion, Medida
from minicuadrados.ajuste.modelo import Modelo
from minicuadrados.ajuste.muestra import fijo
from minicuadrados.errores import ErrorDeDatos
from minicuadrados.formato.bloques import Frase, Mostrable
from minicuadrados.formato.formulas import Ecuacion


def _de(ruta: str, ayuda: str) -> Any:
    return property(attrgetter(ruta), doc=ayuda)


def _suma(lugar: int, ayuda: str) -> Any:
    return property(lambda ajuste: ajuste.modelo.sumas[lugar], doc=ayuda)


def _nombres(lugar: int, ayuda: str) -> Any:
    return property(lambda ajuste: tuple(n[lugar] for n in ajuste.modelo.nombrar()), doc=ayuda)


@dataclass(frozen=True, eq=False, repr=False)
class Ajuste(Mostrable):
    """Un modelo ajustado, con su inferencia. No cambia una vez creado; `ajuste(t)` predice.

    Lo que no está definido (r² con y constante, los errores sin grados de libertad) vale `nan`,
    y `avisos` dice por qué.
    """

    modelo: Modelo

    # Los datos.
    y = _de("modelo.muestra.y", "Los valores medidos.")
    pesos = _de("modelo.muestra.pesos", "El peso de cada punto, si se dio.")
    sigma = _de("modelo.muestra.sigma", "La barra de error de cada y, si se dio.")
    sigma_x = _de("modelo.muestra.sigma_x", "La barra de error de cada x, si se dio.")
    nombres_x = _de("modelo.muestra.nombres_x", "El nombre de cada columna de x.")
    nombre_y = _de("modelo.muestra.nombre_y", "El nombre de y.")
    niveles = _de("modelo.muestra.niveles", "Los predictores de texto y sus niveles, si los hay.")
    indice = _de("modelo.muestra.indice", "Los rótulos de las filas, si venían de pandas.")
    origen = _de("modelo.muestra.origen", "El archivo y los avisos de `leer`, si los hay.")

    @property
    def multiple(self) -> bool:
        return len(self.nombres_x) > 1

    @property
    def x(self) -> Reales:
        return self.modelo.muestra.X if self.multiple else self.modelo.muestra.X[:, 0]

    @cached_property
    def usados(self) -> np.ndarray:
        """Qué puntos cuentan en el ajuste: todos, menos los de peso 0."""
        return fijo(np.full(len(self.y), True) if self.pesos is None else self.pesos > 0)

    # La curva.
    coeficientes = _de("modelo.coeficientes", "a₀, a₁…, o los parámetros de un modelo no lineal.")
    grado = _de("modelo.grado", "El grado; None si el modelo no es lineal.")
    intercepto = _de("modelo.intercepto", "False si se pidió que pasara por el origen.")
    simbolos = _nombres(0, "La letra de cada coeficiente.")
    terminos = _nombres(1, "A qué multiplica cada coeficiente o, si no es lineal, qué significa.")
    dimensiones = _nombres(2, "La unidad de cada coeficiente, en potencias de las de y y cada x.")

    @property
    def lineal(self) -> bool:
        return self.grado is not None

    def __call__(self, t: Any) -> Any:
        """La predicción en t: un número o varios; con varios predictores, un punto por fila."""
        T, forma = self.modelo.muestra.puntos(t)
        with np.errstate(all="ignore"):
            valores = self.modelo.predecir(T)
        if not np.isfinite(valores).all():
            raise ErrorDeDatos(
                "La predicción no existe o se desborda en algún t. Acércalo al rango de los datos."
            )
        return valores.reshape(forma) if forma else float(valores[0])

    @cached_property
    def _rango(self) -> tuple[Reales, Reales]:
        X = self.modelo.muestra.X[... if self.pesos is None else self.usados]
        return X.min(axis=0), X.max(axis=0)

    def extrapola(self, t: Any) -> Any:
        """¿Queda t fuera del rango de los datos, en algún predictor?"""
        (T, forma), (menor, mayor) = self.modelo.muestra.puntos(t), self._rango
        fuera: Any = ((menor > T) | (mayor < T)).any(axis=1)
        return fuera.reshape(forma) if forma else bool(fuera[0])

    @cached_property
    def expresion(self) -> Ecuacion:
        """La ecuación, lista para escribirse en cualquier notación."""
        return self.modelo.ecuacion()

    def ecuacion(self) -> str:
        """Texto que, tecleado en una calculadora, da la curva al 0.1 % del rango de y."""
        return self.expresion.escribir()

    def latex(self) -> str:
        """La misma ecuación, con las mismas cifras, en LaTeX."""
        return self.expresion.escribir("latex")

    # La calidad.
    suma_explicada = _suma(0, "St − Se.")
    Se = _suma(1, "Σ w·e², la suma de cuadrados de los residuos.")
    St = _suma(2, "Σ w·(y − ȳ)²; en un ajuste por el origen, Σ w·y².")
    r2 = _suma(3, "(St − Se)/St; `nan` si y no varía.")

    @cached_property
    def ajustados(self) -> Reales:
        """ŷ en cada dato."""
        return fijo(self(self.x))

    @property
    def residuos(self) -> Reales:
        """e = y − ŷ, sin ponderar."""
        return fijo(self.modelo.residuos)

    @cached_property
    def gl(self) -> int:
        """Grados de libertad: puntos (de peso positivo) menos coeficientes."""
        return int(np.count_nonzero(self.usados)) - len(self.coeficientes)

    @property
    def r(self) -> float:
        """√r², siempre sin signo."""
        return math.sqrt(self.r2) if self.r2 >= 0 else math.nan

    @property
    def r2_ajustado(self) -> float:
        """1 − (1 − r²)·(grados de libertad totales)/(grados de libertad del residuo)."""
        totales = self.gl + len(self.coeficientes) - self.intercepto
        return 1 - (1 - self.r2) * totales / (self.gl or math.nan)

    @property
    def syx(self) -> float:
        """√(Se/gl), el error estándar de la estimación."""
        return math.sqrt(self.Se / (self.gl or math.nan))

    @property
    def exacto(self) -> bool:
        """¿Los residuos son solo redondeo? Entonces no hay nada que leer en ellos."""
        y, e = self.y[self.usados], self.residuos[self.usados]
        return bool(np.abs(e).max() <= max(1e-15 * np.abs(y).max(), 1e-12 * np.ptp(y)))

    @property
    def F(self) -> float:
        """Varianza explicada entre varianza residual; `nan` si el modelo no es lineal."""
        gl_modelo = len(self.coeficientes) - self.intercepto if self.lineal else math.nan
        return float(dividir(self.suma_explicada, gl_modelo * self.syx**2))

    @property
    def valor_p_F(self) -> float:
        return float(especiales().fdtrc(len(self.coeficientes) - self.intercepto, self.gl, self.F))

    @property
    def chi2(self) -> float:
        """Σ (e/σ)². Solo existe con `sigma`."""
        if self.sigma is None:
            raise ErrorDeDatos("χ² necesita barras de error: añade sigma=... al ajustar.")
        return self.Se

    @property
    def chi2_reducido(self) -> float:
        return self.chi2 / (self.gl or math.nan)

    @property
    def valor_p_chi2(self) -> float:
        """Probabilidad de un χ² tan grande como este si el modelo y las barras son correctos."""
        return float(especiales().chdtrc(self.gl or math.nan, self.chi2))

    # La incertidumbre de los coeficientes y de la curva.
    @property
    def _s(self) -> float:
        return self.syx if self.sigma is None else 1.0

    @cached_property
    def _dispersion(self) -> Dispersion:
        if self.sigma is None and not self.gl:
            raise ErrorDeDatos(f"{resumen.SIN_LIBERTAD} Baja el grado o consigue más datos.")
        return Dispersion(self.gl if self.sigma is None else math.inf)

    @cached_property
    def errores(self) -> Reales:
        """El error estándar de cada coeficiente."""
        return fijo(np.hypot.reduce(self.modelo.raiz_de_la_covarianza, 1, initial=0) * self._s)

    @cached_property
    def covarianza(self) -> Reales:
        """s²·(CᵀC)⁻¹; en un modelo no lineal, con la jacobiana en lugar de C."""
        L = self.modelo.raiz_de_la_covarianza * self._s
        return fijo(L @ L.T)

    @property
    def valores_t(self) -> Reales:
        """Cada coeficiente entre su error estándar."""
        return dividir(self.coeficientes, self.errores)

    @property
    def valores_p(self) -> Reales:
        """Valor p bilateral de la hipótesis «este coeficiente es 0»."""
        return valor_p(self.coeficientes, self.errores, self.gl if self.sigma is None else math.inf)

    def intervalo_coeficientes(self, nivel: float = 0.95) -> tuple[Reales, Reales]:
        """(inferior, superior) de cada coeficiente."""
        margen = cuantil(nivel, self._dispersion.gl) * self.errores
        return self.coeficientes - margen, self.coeficientes + margen

    def intervalo(
        self,
        t: Any,
        tipo: Literal["media", "prediccion"],
        nivel: float = 0.95,
        *,
        peso: Any = None,
        sigma: Any = None,
    ) -> tuple[Any, Any]:
        """(inferior, superior) para la curva verdadera en t ("media") o para un dato nuevo
        ("prediccion"). Si los datos pesan distinto, el nuevo necesita su `peso` o su `sigma`."""
        if tipo not in ("media", "prediccion", "predicción"):
            raise ErrorDeDatos(f'tipo debe ser "media" o "prediccion", y es {tipo!r}.')
        centro, (T, forma) = self(t), self.modelo.muestra.puntos(t)
        varianza = self.modelo.varianza(T)
        if tipo != "media":
            entradas.alinear(t=t, peso=peso, sigma=sigma)
            varianza += self.modelo.muestra.varianza_de_un_dato(peso, sigma, len(T))
        margen: Any = cuantil(nivel, self._dispersion.gl) * self._s * np.sqrt(varianza)
        margen = margen.reshape(forma) if forma else float(margen[0])
        return centro - margen, centro + margen

    # Las cantidades que se derivan del ajuste.
    @cached_property
    def _ruido(self) -> float:
        """s, salvo que sea solo redondeo: eso no es un error de medida que propagar."""
        return 0.0 if self.sigma is None and self.gl and self.exacto else self._s

    def propagar(self, g: Callable[..., Any], *medidas: Any, unidad: str = "") -> Medida:
        """g(coeficientes, *medidas) ± su error, con toda la covarianza. Cada medida es un par
        (valor, error) o el resultado de otro `propagar` o `despejar`."""
        propios = [(self._dispersion, j) for j in range(len(self.coeficientes))]
        otras = [medida.como_medida(dato) for dato in medidas]
        s = self._ruido
        return medida.propagar(g, lambda z: self.modelo.mover(s * z), propios, otras, unidad)

    def despejar(
        self, y: float, replicas: int = 1, *, peso: Any = None, sigma: Any = None, unidad: str = ""
    ) -> Medida:
        """La x, ± su error, en que la curva vale y, que es la media de `replicas` lecturas."""
        varianza = calibracion.varianza_de_la_lectura(self.modelo.muestra, replicas, peso, sigma)
        return calibracion.despejar(self.modelo, y, varianza, self._ruido, self._dispersion, unidad)

    @property
    def limite_deteccion(self) -> float:
        """3.3·s/|pendiente|, con s = s_y/x (o la `sigma` común): la menor x que se detecta."""
        return 3.3 * calibracion.ruido_en_x(self.modelo, self._ruido)

    @property
    def limite_cuantificacion(self) -> float:
        """10·s/|pendiente|: la menor x que se puede medir con un error del 10 %."""
        return 10 * calibracion.ruido_en_x(self.modelo, self._ruido)

    def comparar_pendiente(self, otro: "Ajuste") -> Medida:
        """Esta pendiente menos la de otra serie independiente; su `valor_p` dice si difieren."""
        for ajuste in (self, otro):
            calibracion.exigir_recta(getattr(ajuste, "modelo", None), "Comparar pendientes")
        if otro is self:
            raise ErrorDeDatos("Los dos ajustes son el mismo. Pasa el de la otra serie.")
        return self.propagar(lambda a, b: a[-1] - b, otro.propagar(lambda a: a[-1]))

    # Un diagnóstico por punto.
    @property
    def apalancamiento(self) -> Reales:
        """hᵢ: qué fracción de un cambio en yᵢ pasa a ŷᵢ."""
        return fijo(self.modelo.apalancamiento)

    @property
    def estudentizados(self) -> Reales:
        """eᵢ / (s·√(1 − hᵢ)): cada residuo, medido en sus propias desviaciones estándar."""
        raiz = self.modelo.muestra.raiz_de_pesos
        e = self.residuos if raiz is None else self.residuos * raiz
        return dividir(e, self._s * np.sqrt(self.modelo.holgura))

    @property
    def estudentizados_externos(self) -> Reales:
        """Lo mismo, con la s que se obtendría sin el punto i."""
        r = self.estudentizados
        if self.sigma is not None:
            return r
        resto = np.where(self.gl - r**2 > 1e-13 * self.gl, self.gl - r**2, 0)
        return dividir(r * math.sqrt(self.gl - 1 if self.gl > 1 else math.nan), np.sqrt(resto))

    @property
    def cook(self) -> Reales:
        """Distancia de Cook: cuánto se movería el ajuste sin cada punto."""
        palanca = self.apalancamiento / self.modelo.holgura
        return self.estudentizados**2 * palanca / len(self.coeficientes)

    @property
    def residuos_loo(self) -> Reales:
        """eᵢ/(1 − hᵢ): el error al predecir cada punto con los demás."""
        return self.residuos / self.modelo.holgura

    @property
    def error_loo(self) -> float:
        """Raíz de la media (ponderada) de los cuadrados de `residuos_loo`."""
        raiz = self.modelo.muestra.raiz_de_pesos
        return math.sqrt(
            np.average(self.residuos_loo**2, weights=None if raiz is None else raiz**2)
        )

    @cached_property
    def vif(self) -> Reales:
        """El factor de inflación de la varianza de cada predictor, con los pesos del ajuste."""
        return fijo(self.modelo.vif())

    # Cómo se muestra.
    @property
    def notas(self) -> tuple[Frase, ...]:
        return resumen.notas(self.modelo, self.gl)

    @property
    def avisos(self) -> tuple[str, ...]:
        """Lo que conviene saber antes de usar estos números."""
        return tuple(map(str, self.notas))

    def bloques(self) -> list[Any]:
        tabla = resumen.coeficientes(self.modelo, self.errores)
        avisos = [Frase("Aviso: ", nota) for nota in self.notas]
        return [self.expresion, tabla, resumen.calidad(self.modelo, self.gl), *avisos]
