"""Las iteraciones de Gauss-Newton como se hacen a mano: con el paso entero, sin amortiguar."""

from typing import Any

import numpy as np

from minicuadrados.ajuste.ajustar import ajustar
from minicuadrados.ajuste.entradas import Reales, entero, vector
from minicuadrados.ajuste.no_lineal.modelos import MODELOS, reconocer
from minicuadrados.ajuste.no_lineal.problema import Ajustados, jacobiana, revisar_inicio
from minicuadrados.errores import ErrorDeDatos, NoConverge
from minicuadrados.vista.pizarra.convenio import Convenio
from minicuadrados.vista.pizarra.hoja import Aparte, Apunte, Hoja, Titulo, frase, renglones, tablas
from minicuadrados.vista.pizarra.redondeo import CIFRAS, flotante, flotantes, matriz_latex

_MAX_ITERACIONES = 20
_MAX_PARAMETROS = 6
_MAX_CIFRAS = 9  # Las derivadas son numéricas: más cifras serían ruido.
_DERIVADAS = {
    "exponencial": (r"e^{b\,x}", r"a\,x\,e^{b\,x}"),
    "enfriamiento": (r"e^{b\,x}", r"a\,x\,e^{b\,x}", "1"),
    "potencia": ("x^{b}", r"a\,x^{b} \ln x"),
    "saturacion": (r"\frac{x}{b + x}", r"-\frac{a\,x}{(b + x)^2}"),
    "logaritmico": ("1", r"\ln x"),
}
_JT = r"J^\mathsf{T}"


def iterar(
    datos: Reales, modelo: Any, inicial: Any, iteraciones: int | None, convenio: Convenio
) -> list[Hoja]:
    """El planteamiento y, después, una hoja por iteración."""
    if modelo is None or inicial is None:
        raise ErrorDeDatos(
            "Gauss-Newton necesita el modelo y los valores de partida, como en "
            'paso_a_paso(x, y, modelo="exponencial", inicial=[2, 0.5]).'
        )
    veces = entero(2 if iteraciones is None else iteraciones, "iteraciones", 1, _MAX_ITERACIONES)
    if callable(modelo):
        nombre, f, letras = "", modelo, [f"p_{{{j}}}" for j in range(np.size(inicial))]
    else:
        nombre = reconocer(modelo)
        f, letras = MODELOS[nombre].f, list(MODELOS[nombre].parametros)
    if np.size(inicial) != len(letras):
        raise ErrorDeDatos(f"inicial lleva un valor por parámetro: {', '.join(letras)}.")
    x = vector(datos[:, :-1], "x") if nombre or datos.shape[1] == 2 else datos[:, :-1]
    p = revisar_inicio(f, x, inicial)
    entero(len(p), "el número de parámetros", 1, _MAX_PARAMETROS)
    hojas, historial = [_planteamiento(nombre, letras)], [p]
    for k in range(1, veces + 1):
        try:
            apuntes, p = _paso(
                lambda q: np.ravel(f(x.copy(), q.copy())), p, datos, letras, convenio
            )
        except (ErrorDeDatos, NoConverge) as causa:
            punto = ", ".join(f"{v:.4g}" for v in p)
            raise NoConverge(
                f"No se puede dar el paso {k}, desde ({punto}): ahí el modelo no da números o los "
                "datos no distinguen sus parámetros. Parte de valores más cercanos a la solución.",
                np.array(historial),
            ) from causa
        historial.append(p)
        hojas.append(Hoja([Titulo(f"Iteración {k}"), *apuntes]))
    return hojas


def _planteamiento(nombre: str, letras: list[str]) -> Hoja:
    apuntes: list[Apunte] = [Titulo("Gauss-Newton")]
    if nombre:
        modelo = f"f(x) = {MODELOS[nombre].formula.escribir('latex')}"
        apuntes.append(frase("El modelo es {}.", modelo))
    texto = "La matriz {} tiene una fila por punto y una columna por cada derivada parcial de {}"
    apuntes.append(frase(texto + (":" if nombre in _DERIVADAS else "."), "J", "f"))
    if nombre in _DERIVADAS:
        pares = zip(letras, _DERIVADAS[nombre], strict=True)
        derivadas = (rf"\frac{{\partial f}}{{\partial {letra}}} = {d}" for letra, d in pares)
        apuntes.append(Aparte(r", \qquad ".join(derivadas)))
    texto = "En cada iteración resolvemos {}, con {}, y sumamos {} a los parámetros."
    apuntes.append(frase(texto, rf"{_JT} J\,\Delta = {_JT} e", "e_i = y_i - f(x_i)", r"\Delta"))
    return Hoja(apuntes)


@np.errstate(all="ignore")
def _paso(
    curva: Ajustados, p: Reales, datos: Reales, letras: list[str], convenio: Convenio
) -> tuple[list[Apunte], Reales]:
    """Una iteración desde p, y los parámetros a los que llega."""
    (*xs, y), ajustados = datos.T, curva(p)
    J, e = jacobiana(curva, p)[0], y - ajustados
    paso = np.array(ajustar(J, e, intercepto=False).coeficientes)
    # Cuanto más se parecen las columnas de J, más cifras pierde quien resuelve el sistema escrito.
    perdidas = 2 * np.log10(np.linalg.cond(J / np.linalg.norm(J, axis=0)))
    cifras = int(np.clip(4.5 + perdidas, CIFRAS, _MAX_CIFRAS))
    dados = {f"x_{{{j}i}}" if len(xs) > 1 else "x_i": x for j, x in enumerate(xs, 1)} | {"y_i": y}
    columnas = {nombre: flotantes(v, 15) for nombre, v in dados.items()}
    columnas |= {"f(x_i)": flotantes(ajustados, cifras), "e_i": flotantes(e, cifras)}
    partida, sumas = [], []
    for letra, derivada, v, d in zip(letras, J.T, p, paso, strict=True):
        columnas[rf"\partial f / \partial {letra}"] = flotantes(derivada, cifras)
        antes, cambio, despues = (flotante(u, cifras) for u in (v, abs(d), v + d))
        partida.append(f"{letra} = {antes}")
        sumas.append(
            rf"{letra} &\leftarrow {antes} {'-' if d < 0 else '+'} {cambio} \approx {despues}"
        )
    B = rf"{_JT} J \approx {matriz_latex(J.T @ J, cifras)}"
    z = rf"{_JT} e \approx {matriz_latex(J.T @ e, cifras)}"
    return [
        frase("Partimos de {}. Las columnas de derivadas forman {}.", r",\ ".join(partida), "J"),
        *tablas(columnas, len(y), convenio.primero),
        *map(Aparte, [rf"{B}, \qquad {z}"] if len(p) < 3 else [B, z]),
        frase("Resolvemos el sistema y damos el paso:"),
        Aparte(rf"\Delta \approx {matriz_latex(paso, cifras)}"),
        renglones(sumas),
        _balance(convenio.Se, float(e @ e), np.sum((y - curva(p + paso)) ** 2)),
    ], p + paso


def _balance(S: str, antes: float, despues: float) -> Apunte:
    if not np.isfinite(despues):
        return frase("Con esos valores el modelo ya no da números: el paso fue demasiado largo.")
    texto = "{} pasa de {} a {}."
    if despues > antes * (1 + 1e-9) + 1e-25:
        texto += " Subió: el paso entero fue demasiado largo; en la práctica se acorta."
    return frase(texto, S, flotante(antes), flotante(despues))
