"""Qué relación sencilla guardan unos números equivocados con los correctos.

Cada mensaje afirma solo lo que se comprobó y deja la causa como pregunta. Para no ver un patrón
en una casualidad, cada relación exige que coincidan bastantes cifras, y tiene que ser la única
de su familia.
"""

from collections.abc import Iterator
from fractions import Fraction

import numpy as np

from minicuadrados.ajuste.entradas import Reales
from minicuadrados.aula.cotejo import CIFRAS_DE_MAQUINA, cifras_de, holgura

_Familia = Iterator[tuple[int, Reales, str]]  # las cifras que exige, los valores y la frase


def relacion(suyos: Reales, buenos: Reales) -> str:
    """Cómo acaba la frase «Tu resultado…», si una sola relación explica todos los valores.

    >>> relacion(np.array([1.732]), np.array([3.0]))
    'es la raíz cuadrada del esperado: ¿sobra una raíz o falta un cuadrado?'
    """
    utiles = (suyos != 0) | (buenos != 0)
    s, b = suyos[utiles][:200], buenos[utiles][:200]
    if not (len(s) and np.isfinite([s, b]).all()):
        return ""
    margen, cifras = holgura(s), cifras_de(s)
    # Un número corto se toma como exacto, y uno repetido no prueba nada nuevo.
    cifras = np.where(cifras < 3, np.maximum(cifras, cifras_de(b)), cifras)
    evidencia = sum(dict(zip(s, cifras, strict=True)).values())
    for familia in (_fijas(s, b), _cociente(s, b, 1), _cociente(s, b, 2), _constantes(s, b)):
        frases = [
            frase
            for exige, candidato, frase in familia
            if evidencia >= exige
            and np.all(np.abs(s - candidato) <= margen)
            and np.any(np.abs(b - candidato) > 10 * margen)
        ]
        if frases:
            return frases[0] if len(frases) == 1 else ""
    return ""


def _fijas(s: Reales, b: Reales) -> _Familia:
    yield 1, -b, "tiene el signo cambiado: revisa el orden de las restas."
    yield 2, 2 * b, "es el doble del esperado: busca un factor 2 de más."
    yield 2, b / 2, "es la mitad del esperado: busca un factor 2 de menos."
    yield 2, 1 / b, "es el recíproco del esperado: ¿invertiste un cociente?"
    yield 2, b**2, "es el cuadrado del esperado: ¿falta una raíz o sobra un cuadrado?"
    yield 2, np.sqrt(b), "es la raíz cuadrada del esperado: ¿sobra una raíz o falta un cuadrado?"
    yield 4, b + 1, "es el esperado más 1: revisa si sobra o falta un 1."
    yield 4, b - 1, "es el esperado menos 1: revisa si sobra o falta un 1."
    yield 4, np.log(b), "es el logaritmo natural del esperado: ¿falta deshacerlo con exp?"
    yield 4, np.log10(b), "es el logaritmo decimal del esperado: ¿falta deshacerlo?"
    yield 4, np.exp(b), "es e elevado al esperado: ¿sobra una exponencial o falta un logaritmo?"
    yield 4, 10**b, "es 10 elevado al esperado: ¿falta un logaritmo?"
    bases = "¿mezclaste el logaritmo natural con el decimal?"
    yield 4, b * np.log(10), f"es el esperado multiplicado por ln 10: {bases}"
    yield 4, b / np.log(10), f"es el esperado dividido entre ln 10: {bases}"
    if np.any(b > 0) and np.any(b < 0):
        yield 2, np.abs(b), "perdió los signos: ¿sobra un valor absoluto?"
    if np.all((b > 0) & (b < 1)):
        yield 2, 1 - b, "es lo que le falta al esperado para llegar a 1: ¿diste la otra parte?"
    orden = np.round(np.log10(np.abs(s).max() / np.abs(b).max()))
    if np.isfinite(orden) and orden:
        yield 1, b * 10**orden, _potencia_de_diez(int(orden), np.abs(b).max())


def _potencia_de_diez(orden: int, mayor: float) -> str:
    if orden == 2 and mayor <= 1:
        return "es 100 veces el esperado: si es un porcentaje, dalo como fracción de 1."
    if orden == -2 and 1 < mayor <= 100:
        return "es la centésima parte del esperado: ¿se pide un porcentaje, u otra unidad?"
    operacion = "multiplicado por" if orden > 0 else "dividido entre"
    factor = 10 ** abs(orden) if abs(orden) < 7 else f"1e{abs(orden)}"
    return f"es el esperado {operacion} {factor}: revisa las unidades y el punto decimal."


def _cociente(s: Reales, b: Reales, potencia: int) -> _Familia:
    """Dividir entre lo que no es deja un cociente de enteros; con `potencia` 2, bajo una raíz."""
    j = np.argmax(np.abs(b))
    if not 1e-4 < s[j] / b[j] < 1e4:
        return
    calculado = cifras_de(s)[j] >= CIFRAS_DE_MAQUINA
    tope, brecha = (400, 5) if calculado else (8, 1)
    cociente = Fraction((s[j] / b[j]) ** potencia).limit_denominator(tope)
    p, q = cociente.as_integer_ratio()
    if 0 < p <= tope and ((calculado and min(p, q) == 1) or abs(p - q) <= brecha):
        factor = cociente if potencia == 1 else f"la raíz de {cociente}"
        causa = "¿falta una división, o divides entre otro número?"
        if min(p, q) > 1:
            causa = "revisa entre qué número divides (puntos o grados de libertad)."
        yield 4, b * (p / q) ** (1 / potencia), f"es el esperado multiplicado por {factor}: {causa}"


def _constantes(s: Reales, b: Reales) -> _Familia:
    """Sacan la constante de los propios valores, y por eso piden tres distintos."""
    j = np.argmax(np.abs(b))
    if len(set(np.abs(b))) > 2 and 1e-4 < s[j] / b[j] < 1e4:
        yield 6, b * (s[j] / b[j]), "es proporcional al esperado: sobra o falta un factor común."
    if len(set(b)) > 2:
        frase = "dista lo mismo del esperado en cada valor: ¿sobra o falta un término constante?"
        yield 4, b + np.mean(s - b), frase
