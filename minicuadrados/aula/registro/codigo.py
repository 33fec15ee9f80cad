"""Lo que se puede saber de una celda leyéndola, sin ejecutarla."""

import ast
import re
import warnings
from functools import lru_cache
from typing import Any

from minicuadrados.aula.archivos import firma

POR_EJECUTAR = object()  # El valor solo se conoce ejecutando.
_MAGIA = re.compile(r"^([ \t]*)(?:%%?time\b *|[%!].*)", re.M)
_ILEGIBLE = (SyntaxError, ValueError, TypeError, RecursionError, MemoryError)


@lru_cache(maxsize=64)
def firma_de_celda(fuente: str) -> str:
    """Cambia si cambia el código, pero no con los renglones vacíos o de puro comentario.

    >>> firma_de_celda("a = 1 \\r\\n\\r\\n# listo") == firma_de_celda("a = 1")
    True
    """
    return firma("\n".join(renglones_de_codigo(fuente)))


def renglones_de_codigo(fuente: str) -> list[str]:
    """Los que no están vacíos ni son puro comentario."""
    lineas = (linea.rstrip() for linea in fuente.strip().splitlines())
    return [linea for linea in lineas if linea.lstrip()[:1] not in ("", "#")]


def valores_de(fuente: str, nombre: str) -> list[Any]:
    """Lo que la celda asigna a ese nombre: literales, `POR_EJECUTAR` o el `...` del enunciado.

    >>> valores_de("a = ...\\n%time a = np.array([1, -2])", "a")
    [Ellipsis, [1, -2]]
    """
    if nombre not in fuente:
        return []
    if (todas := _asignaciones(fuente)) is not None:
        return [valor for asignado, valor in todas if asignado == nombre]
    a_ojo = rf"(?<![\w.])(def +{nombre}\b|{nombre}(, *\w+){{0,20}} *=(?!=))"
    return [POR_EJECUTAR] if re.search(a_ojo, fuente) else []


def escritos_en(fuente: str, nombre: str) -> list[Any]:
    """Lo mismo, sin los huecos que el alumno no rellenó."""
    return [valor for valor in valores_de(fuente, nombre) if valor is not ...]


@lru_cache(maxsize=64)
def _asignaciones(fuente: str) -> list[tuple[str, Any]] | None:
    """None si la celda no es Python válido."""
    try:
        with warnings.catch_warnings(action="ignore"):
            arbol = ast.parse(_MAGIA.sub(r"\1pass; ", fuente.replace("\r\n", "\n").strip()))
    except _ILEGIBLE:
        return None
    return [(nombre, _valor(orden)) for orden in arbol.body for nombre in _modificados(orden)]


def _modificados(instruccion: ast.stmt) -> set[str]:
    """Los nombres globales que una instrucción crea o modifica."""
    nombres: set[str] = set()
    por_ver: list[ast.AST] = [instruccion]
    while por_ver:
        match nodo := por_ver.pop():
            case ast.FunctionDef() | ast.ClassDef():
                globales = (n for n in ast.walk(nodo) if isinstance(n, ast.Global))
                nombres.update([nodo.name], *(n.names for n in globales))
                continue
            case ast.comprehension():
                continue
            case ast.alias():
                nombres.add(nodo.asname or nodo.name)
            case (
                ast.Name(nombre, ast.Store())
                | ast.Subscript(ast.Name(nombre), _, ast.Store())
                | ast.Call(ast.Attribute(ast.Name(nombre), "append" | "extend" | "insert"))
                | ast.Call(ast.Attribute(ast.Name(nombre), "reverse" | "sort" | "pop"))
            ):
                nombres.add(nombre)
        por_ver.extend(ast.iter_child_nodes(nodo))
    return nombres


def _valor(instruccion: ast.stmt) -> Any:
    match instruccion:
        case ast.FunctionDef(body=[ast.Return(ast.Constant(valor))]) if valor is ...:
            return ...
        case ast.Assign([ast.Name()], ast.Call(ast.Attribute(_, "array"), [expresion], [])):
            pass
        case ast.Assign([ast.Name()], expresion):
            pass
        case _:
            return POR_EJECUTAR
    try:
        return ast.literal_eval(expresion)
    except _ILEGIBLE:
        return POR_EJECUTAR
