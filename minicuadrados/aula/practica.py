"""Lo que el alumno usa en cada ejercicio: `comprobar`, `pista` y `solucion`.

Cada una muestra lo que devuelven `veredicto`, `texto_de_pista` y `texto_de_solucion`, que son
las que llama la edición web.
"""

import importlib
import inspect
import pkgutil
import re
import sys
from typing import Any

from minicuadrados.aula.preguntas import Abierta, Opcion, Pregunta, Veredicto
from minicuadrados.errores import ErrorDeDatos

_CONTENIDO = "minicuadrados.contenido.ejercicios"
_DEL_PAQUETE = ("minicuadrados.ajuste.", "minicuadrados.clasicas", "minicuadrados.metodos.")
_PRESTADA = Veredicto(
    "tropiezo", "Esa es la función del paquete: aquí se pide que escribas la tuya.", causa="atajo"
)


def comprobar(ejercicio: str | Pregunta, respuesta: Any = ...) -> None:
    """Dice si la respuesta es correcta y, si reconoce el tropiezo, cuál fue.

    `ejercicio` es un número del curso, como "2.3", un problema de `practicar` o una pregunta
    propia.

    >>> from minicuadrados.aula.preguntas import Numero
    >>> comprobar(Numero(1 / 3), 0.3333)
    ✓ Ejercicio: ¡Correcto!
    """
    pregunta, juicio = pregunta_de(ejercicio), veredicto(ejercicio, respuesta)
    del_curso = pregunta is not ejercicio
    nombre = f"Ejercicio {ejercicio}" if del_curso else "Ejercicio"
    if juicio.estado == "vacia":
        criterio = f" ({pregunta.criterio})" if pregunta.criterio else ""
        print(f"{nombre}: sin responder{criterio}.")
        return
    marca = {"correcta": "✓", "abierta": "·"}.get(juicio.estado, "✗")
    print(f"{marca} {nombre}: {juicio.mensaje}")
    if del_curso and juicio.estado == "incorrecta":
        print(f'  Si quieres ayuda: mc.pista("{ejercicio}")')
    if juicio.estado == "abierta" and pregunta.solucion:
        solucion(pregunta)


def pista(ejercicio: str | Pregunta, numero: int = 1) -> None:
    """Muestra la primera pista de un ejercicio, o la que indique `numero`."""
    nombre = "problema" if isinstance(ejercicio, Pregunta) else f'"{ejercicio}"'
    sigue = f"La solución completa: `mc.solucion({nombre})`."
    if numero in range(1, len(pregunta_de(ejercicio).pistas)):
        sigue = f"Otra pista: `mc.pista({nombre}, {int(numero) + 1})`."
    _mostrar(f"{texto_de_pista(ejercicio, numero)}\n\n{sigue}")


def solucion(ejercicio: str | Pregunta) -> None:
    """Muestra la solución desarrollada de un ejercicio."""
    _mostrar(texto_de_solucion(ejercicio))


def veredicto(ejercicio: str | Pregunta, respuesta: Any = ...) -> Veredicto:
    """El juicio de una respuesta, sin imprimir nada."""
    pregunta = pregunta_de(ejercicio)
    modulo = str(respuesta.__module__) if inspect.isfunction(respuesta) else ""
    prestada = pregunta.entradas() and modulo.startswith(_DEL_PAQUETE)
    return _PRESTADA if prestada else pregunta.revisar(respuesta)


def texto_de_pista(ejercicio: str | Pregunta, numero: int = 1) -> str:
    """Una pista, en Markdown."""
    pistas = pregunta_de(ejercicio).pistas
    if numero not in range(1, len(pistas) + 1):
        return f"No hay pista {numero} (hay {len(pistas)})."
    return f"**Pista {numero} de {len(pistas)}.** {inspect.cleandoc(pistas[int(numero) - 1])}"


def texto_de_solucion(ejercicio: str | Pregunta) -> str:
    """La solución, o la respuesta modelo con su rúbrica, en Markdown."""
    pregunta = pregunta_de(ejercicio)
    texto = inspect.cleandoc(pregunta.solucion) or "Este ejercicio no trae solución desarrollada."
    if isinstance(pregunta, Abierta):
        puntos = "".join(f"\n- {punto}" for punto in pregunta.rubrica)
        rubrica = f"\n\n**Busca en la tuya:**\n{puntos}" if puntos else ""
        return f"**Una respuesta modelo.**\n\n{texto}{rubrica}"
    letra = f": {pregunta.respuesta}" if isinstance(pregunta, Opcion) else ""
    return f"**Solución{letra}.**\n\n{texto}"


def _mostrar(texto: str) -> None:
    """Markdown en un cuaderno; texto simple donde no lo hay, sin cargar IPython."""
    ipython = sys.modules.get("IPython")
    if ipython and hasattr(ipython.get_ipython(), "kernel"):
        from IPython.display import Markdown, display

        display(Markdown(texto))
    else:
        print(texto)


def pregunta_de(ejercicio: str | Pregunta) -> Pregunta:
    """La pregunta que corresponde a un número de ejercicio."""
    if isinstance(ejercicio, Pregunta):
        return ejercicio
    partes = re.fullmatch(r"([0-9]{1,2})\.[0-9]+", str(ejercicio))
    suyos = ejercicios(int(partes[1])) if partes else {}
    # Sin comillas, 9.1 y 9.10 son el mismo número.
    if suyos and (isinstance(ejercicio, str) or f"{ejercicio}0" not in suyos):
        if str(ejercicio) in suyos:
            return suyos[str(ejercicio)]
        lista = ", ".join(suyos)
        raise ErrorDeDatos(f"No existe el ejercicio {ejercicio}. Los de esa lección son {lista}.")
    raise ErrorDeDatos(
        f"No existe el ejercicio {ejercicio!r:.40}. Escribe primero su número, entre comillas "
        'y como aparece en el título: mc.comprobar("2.3", respuesta).'
    )


def ejercicios(leccion: int | None = None) -> dict[str, Pregunta]:
    """Los de todas las partes de una lección, o los del curso entero, en orden."""
    prefijo = "leccion" if leccion is None else f"leccion{leccion:02}"
    todos: dict[str, Pregunta] = {}
    for modulo in pkgutil.iter_modules(importlib.import_module(_CONTENIDO).__path__):
        if modulo.name.startswith(prefijo):
            todos |= importlib.import_module(f"{_CONTENIDO}.{modulo.name}").EJERCICIOS
    return {n: todos[n] for n in sorted(todos, key=lambda n: [*map(int, n.split("."))])}
