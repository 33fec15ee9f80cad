"""Una fórmula tecleada, como `4π²/a1`. Se analiza y se evalúa aquí: nunca llega a Python.

suma     = producto {("+" | "-") producto}
producto = factor {["*" | "/"] factor}
factor   = ("+" | "-") factor | átomo ["^" factor]
átomo    = número | nombre | función "(" suma ")" | "(" suma ")"
"""

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from minicuadrados.errores import ErrorDeDatos
from minicuadrados.formato.texto import SUBINDICES, SUPERINDICES, enumerar
from minicuadrados.vista.informe.unidades import Unidad, unidad

MAX_LARGO = 200
NUMERO_TECLEADO = r"(?:[0-9]+(?:[.,][0-9]+)?|[.,][0-9]+)(?:[eE][-+]?[0-9]+)?"
_PALABRA = r"[^\W\d]\w*"
CONSTANTES = {"pi": math.pi, "π": math.pi, "e": math.e}
FUNCIONES: dict[str, Any] = {"ln": np.log, "log10": np.log10, "exp": np.exp, "raiz": np.sqrt}
FUNCIONES |= {"sen": np.sin, "cos": np.cos, "tan": np.tan}
FUNCIONES |= {"arcsen": np.arcsin, "arccos": np.arccos, "arctan": np.arctan}
_OPERACIONES = FUNCIONES | {"+": np.add, "-": np.subtract, "*": np.multiply, "/": np.divide}
_OPERACIONES |= {"^": np.power, "opuesto": np.negative}
_SINONIMOS = {"sqrt": "raiz", "raíz": "raiz", "√": "raiz", "sin": "sen", "atan": "arctan"}
_SINONIMOS |= {"**": "^", "·": "*", "×": "*", "÷": "/", "−": "-", "–": "-"}
_CIFRAS = {signo: c for tabla in (SUBINDICES, SUPERINDICES) for c, signo in tabla.items()}


@dataclass(frozen=True)
class Nodo:
    """Un número, un nombre, o una operación con sus operandos."""

    que: float | str
    operandos: tuple["Nodo", ...] = ()

    def nombres(self) -> set[str]:
        if self.operandos:
            return set().union(*(nodo.nombres() for nodo in self.operandos))
        return {self.que} if isinstance(self.que, str) else set()

    def valor(self, variables: Mapping[str, Any]) -> Any:
        if not isinstance(self.que, str):
            return self.que
        if not self.operandos:
            return variables[self.que] if self.que in variables else CONSTANTES[self.que]
        with np.errstate(all="ignore"):
            return _OPERACIONES[self.que](*(nodo.valor(variables) for nodo in self.operandos))

    def unidad(self, unidades: Mapping[str, Unidad | None]) -> Unidad | None:
        """None si no se sabe. Un 2 o un 4 son números puros, pero 8.314 o 1000 esconden una
        constante física o un cambio de unidades."""
        if not isinstance(self.que, str):
            return Unidad() if self.que in (0.5, *range(10)) else None
        if not self.operandos:
            return unidades.get(self.que, Unidad())
        operacion: list[Any] = [self.que, *(nodo.unidad(unidades) for nodo in self.operandos)]
        match operacion:
            case "sen" | "cos" | "tan", u if str(u) in ("°", "º", "grados"):
                raise ErrorDeDatos(f"{self.que} espera radianes: multiplica el ángulo por π/180.")
            case "raiz" | "opuesto", u:
                return u and u ** (0.5 if self.que == "raiz" else 1)
            case _, _:  # Cualquier otra función.
                return unidad("rad" if self.que.startswith("arc") else "")
            case "^", Unidad() as u, _ if not self.operandos[1].nombres():
                return u**n if abs(n := self.operandos[1].valor({})) < 100 else None
            case "+" | "-", Unidad() as u, Unidad() as v if u.equivale(v):
                return u
            case "*" | "/", Unidad() as u, Unidad() as v:
                return u * v ** (1 if self.que == "*" else -1)
        return None


def nombre_llano(nombre: str) -> str:
    """a₁, a_1 y a1 son el mismo nombre."""
    return re.sub(r"_(?=\d)", "", nombre.translate(_CIFRAS))


def numero_tecleado(texto: str) -> float:
    """Un número con punto o coma decimal."""
    llano = texto.strip().replace("−", "-").replace(",", ".")
    if not re.fullmatch(rf"[-+]?{NUMERO_TECLEADO}", llano) or math.isinf(float(llano)):
        raise ErrorDeDatos(f"«{texto[:40]}» no es un número. Escríbelo como 0.25, 0,25 o 2.5e-1.")
    return float(llano)


def numeros_tecleados(texto: str) -> list[float]:
    """Varios números, separados por espacios o por punto y coma."""
    return [numero_tecleado(v) for v in re.split(r"\s*;\s*|,?\s+", texto.strip(" ;"))]


def de_imprenta(texto: str) -> str:
    """Una fórmula tecleada, como se escribe en el informe."""
    texto = re.sub(r"(?<![^\W\d])pi\b", "π", texto.strip().replace("**", "^"))
    return texto.translate(str.maketrans("*-", "·−"))


def analizar(texto: str, conocidos: list[str]) -> Nodo:
    """El árbol de la fórmula, que solo puede nombrar a los `conocidos`, a π y a e.

    >>> print(analizar("4π²/a₁ - 0,5", ["a1"]).valor({"a1": math.pi**2}))
    3.5
    """
    if len(texto) > MAX_LARGO:
        raise ErrorDeDatos(f"Pasa de {MAX_LARGO} caracteres. Pártela en varios renglones.")
    texto = re.sub("⁻?[⁰¹²³⁴-⁹]+", lambda n: f"^({n[0].translate(_CIFRAS)})", texto)
    piezas = re.findall(rf"{NUMERO_TECLEADO}|{_compuestos(conocidos)}π|{_PALABRA}|\*\*|\S", texto)
    lector = _Analizador([_SINONIMOS.get(p, nombre_llano(p)) for p in piezas], conocidos)
    arbol = lector.suma()
    if lector.sigue:
        raise ErrorDeDatos(f"Sobra «{lector.sigue}». Solo valen + − * / ^ y los paréntesis.")
    return arbol


def _compuestos(conocidos: list[str]) -> str:
    """Un nombre como «Muestra 1» o «T1/2» se lee entero, si su primera palabra no es otra cosa."""
    sueltos = {*conocidos, *CONSTANTES, *FUNCIONES, *_SINONIMOS}
    return "".join(
        rf"{re.escape(nombre)}(?![\w.,])|"
        for nombre in sorted(conocidos, key=len, reverse=True)
        if (primera := re.match(_PALABRA, nombre)) and primera[0] not in sueltos
    )


class _Analizador:
    """Un método por cada regla de la gramática."""

    def __init__(self, piezas: list[str], conocidos: list[str]) -> None:
        self.piezas, self.conocidos = piezas[::-1], conocidos

    @property
    def sigue(self) -> str:
        return self.piezas[-1] if self.piezas else ""

    def suma(self) -> Nodo:
        nodo = self.producto()
        while self.sigue in ("+", "-"):
            nodo = Nodo(self.piezas.pop(), (nodo, self.producto()))
        return nodo

    def producto(self) -> Nodo:
        nodo, signo = self.factor(), ""
        while self.sigue in ("*", "/", "(") or self.sigue[:1].isalpha():
            if self.sigue in ("*", "/"):
                signo = self.piezas.pop()
            elif signo == "/":
                raise ErrorDeDatos(
                    f"No se sabe si «{self.sigue}» multiplica o divide. Escribe 1/(2a) o 1/2*a."
                )
            nodo = Nodo(signo or "*", (nodo, self.factor()))
        return nodo

    def factor(self) -> Nodo:
        if self.sigue in ("+", "-"):
            return Nodo("opuesto", (self.factor(),)) if self.piezas.pop() == "-" else self.factor()
        nodo = self.atomo()
        return Nodo(self.piezas.pop(), (nodo, self.factor())) if self.sigue == "^" else nodo

    def atomo(self) -> Nodo:
        if not self.sigue:
            raise ErrorDeDatos("La fórmula está incompleta: falta un número o un nombre al final.")
        pieza = self.piezas.pop()
        if pieza == "(":
            nodo = self.suma()
            if self.sigue != ")":
                raise ErrorDeDatos("Falta cerrar un paréntesis.")
            self.piezas.pop()
            return nodo
        if pieza in FUNCIONES:
            if self.sigue != "(":
                raise ErrorDeDatos(f"Tras {pieza} van paréntesis, como en {pieza}(2).")
            return Nodo(pieza, (self.atomo(),))
        if re.fullmatch(NUMERO_TECLEADO, pieza):
            return Nodo(numero_tecleado(pieza))
        if pieza not in (*self.conocidos, *CONSTANTES):
            raise ErrorDeDatos(
                f"No se sabe qué es «{pieza}». Puedes usar {enumerar([*self.conocidos, 'π', 'e'])}"
                f", y las funciones {enumerar(list(FUNCIONES))}."
            )
        return Nodo(pieza)
