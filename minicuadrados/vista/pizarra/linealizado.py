"""La ida y la vuelta de un modelo que un cambio de variables convierte en recta."""

from typing import Any, NamedTuple

import numpy as np

from minicuadrados.ajuste.entradas import Reales, vector
from minicuadrados.ajuste.no_lineal.linealizar import Curva, linealizar
from minicuadrados.ajuste.no_lineal.modelos import MODELOS, reconocer
from minicuadrados.errores import ErrorDeDatos
from minicuadrados.formato.formulas import Plantilla
from minicuadrados.formato.numeros import Valor
from minicuadrados.vista.pizarra.convenio import Convenio
from minicuadrados.vista.pizarra.cuentas import Calculo
from minicuadrados.vista.pizarra.hoja import Aparte, Apunte, frase, renglones, tablas
from minicuadrados.vista.pizarra.pasos import seis_pasos
from minicuadrados.vista.pizarra.redondeo import CIFRAS, flotante, flotantes

_FUNCIONES: dict[str, Any] = {"": np.asarray, r"\ln ": np.log, "1/": lambda v: 1 / v}
_LOGARITMOS = "Tomamos logaritmos naturales"


class Cambio(NamedTuple):
    accion: str
    recta: str
    X: str  # la función que se aplica a x
    Y: str
    a: str = "e^{a_0}"  # cada parámetro, según los coeficientes de la recta
    b: str = "a_1"

    def aplicar(self, x: Reales, y: Reales) -> tuple[Reales, Reales]:
        return _FUNCIONES[self.X](x), _FUNCIONES[self.Y](y)


CAMBIOS = {
    "exponencial": Cambio(_LOGARITMOS, r"\ln y = \ln a + b\,x", "", r"\ln "),
    "potencia": Cambio(_LOGARITMOS, r"\ln y = \ln a + b \ln x", r"\ln ", r"\ln "),
    "saturacion": Cambio(
        "Invertimos los dos lados",
        r"\frac{1}{y} = \frac{1}{a} + \frac{b}{a}\,\frac{1}{x}",
        "1/",
        "1/",
        a=r"\frac{1}{a_0}",
        b=r"\frac{a_1}{a_0}",
    ),
}


def ida_y_vuelta(datos: Reales, modelo: Any, convenio: Convenio) -> dict[str, list[Apunte]]:
    """Los seis pasos de la recta, entre el cambio de variables y el regreso al modelo."""
    nombre = reconocer(modelo)
    if nombre not in CAMBIOS:
        raise ErrorDeDatos(
            f"En la pizarra se linealizan {', '.join(CAMBIOS)}. Para «{nombre}», da valores de "
            "partida con inicial=[…] y verás las iteraciones de Gauss-Newton."
        )
    x, y = vector(datos[:, :-1], "x"), datos[:, -1]
    curva = linealizar(nombre, x, y)  # si un dato no lo admite, dice cuál
    if not np.isfinite([curva.a, curva.b, curva.Se]).all():
        raise ErrorDeDatos(
            "La recta de los datos transformados no corresponde a ninguna curva de ese modelo "
            "con a y b finitos. Grafica los datos y prueba con otro."
        )
    X, Y = CAMBIOS[nombre].aplicar(x, y)
    recta = Calculo(np.column_stack([X, Y]), 1, convenio, "XY" if CAMBIOS[nombre].X else "xY")
    ida, vuelta = _ida(nombre, recta, x, y), _vuelta(curva, recta, x, y)
    return {"cambio": ida, **seis_pasos(recta), "regreso": vuelta}


def _ida(nombre: str, recta: Calculo, x: Reales, y: Reales) -> list[Apunte]:
    cambio, nuevas = CAMBIOS[nombre], []
    columnas = {"x_i": flotantes(x, 15), "y_i": flotantes(y, 15)}
    for letra, f, valores in zip("XY", (cambio.X, cambio.Y), cambio.aplicar(x, y), strict=True):
        if f:
            nuevas.append(f"{letra} = {f}{letra.lower()}")
            columnas[f"{letra}_i = {f}{letra.lower()}_i"] = flotantes(valores)
    modelo = f"y = {MODELOS[nombre].formula.escribir('latex')}"
    texto = f"Con {' e '.join(['{}'] * len(nuevas))}, es la recta {{}}."
    return [
        frase(f"El modelo es {{}}. {cambio.accion}:", modelo),
        Aparte(cambio.recta),
        frase(texto, *nuevas, rf"Y = a_0 + a_1\,{recta.letras[0]}"),
        *tablas(columnas, len(x), recta.convenio.primero),
    ]


def _vuelta(curva: Curva, recta: Calculo, x: Reales, y: Reales) -> list[Apunte]:
    cambio, S, (a0, a1) = CAMBIOS[curva.modelo], recta.convenio.Se, recta.a.astype(float)
    # Con x lejos de cero, redondear b mueve toda la curva: hacen falta más cifras.
    cifras = CIFRAS + int(np.log10(max(1, abs(a1 * cambio.aplicar(x, y)[0]).max() / 5)))
    valores, lineas = {"a": Valor(curva.a, cifras), "b": Valor(curva.b, cifras)}, []
    for letra, formula in (("a", cambio.a), ("b", cambio.b)):
        cuenta = formula.replace("a_0", flotante(a0, cifras)).replace("a_1", flotante(a1, cifras))
        lados = dict.fromkeys([cuenta, valores[letra].escribir("latex")])
        lineas.append(r" \approx ".join([f"{letra} &= {formula}", *lados]))
    modelo = Plantilla(MODELOS[curva.modelo].patron, valores).escribir("latex")
    ajustados = curva(x)
    e = np.where(np.isclose(y, ajustados, 1e-12, 0), 0, y - ajustados)
    Se = flotante(float(e @ e), 4)
    columnas = {
        "x_i": flotantes(x, 15),
        "y_i": flotantes(y, 15),
        r"\hat y_i": flotantes(ajustados),
        r"y_i - \hat y_i": flotantes(e, 4),
        r"(y_i - \hat y_i)^2": [*flotantes(e**2, 4), Se],
    }
    return [
        frase("Deshacemos el cambio de variables:"),
        renglones([*lineas, rf"\hat y &\approx {modelo}"]),
        frase("El {} y el {} de arriba miden la recta. En las unidades de {}:", S, "r^2", "y"),
        *tablas(columnas, len(x), recta.convenio.primero),
        frase("Para comparar con otro modelo usa este {}.", rf"{S} \approx {Se}"),
    ]
