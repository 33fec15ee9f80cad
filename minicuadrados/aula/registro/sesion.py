"""Conecta el anotador con el núcleo de Jupyter del alumno."""

import copy
import re
import textwrap
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from minicuadrados.aula.archivos import firma
from minicuadrados.aula.azar import clave
from minicuadrados.aula.registro import recuadro
from minicuadrados.aula.registro.anotaciones import Ficha, Registro
from minicuadrados.aula.registro.anotador import Anotador
from minicuadrados.aula.registro.codigo import firma_de_celda
from minicuadrados.aula.registro.pauta import Pauta, desempacar
from minicuadrados.errores import ErrorDeDatos

_MAX_A_LA_VISTA = 2_000  # caracteres de cada dato
_SIN_COMILLAS = re.compile(r"""^(alumno|semilla|control) *= *([^\s"'#][^\n"'#]*)""", re.M)


@dataclass
class _Sesion:
    anotador: Anotador | None = None
    grupo: dict[str, Pauta] = field(default_factory=dict)
    resumir: bool = False


SESION = _Sesion()


def iniciar(pauta: str) -> None:
    """Empieza a anotar las respuestas de un cuaderno personal."""
    _empezar(desempacar(pauta))


def iniciar_grupo(pautas: str) -> None:
    """Carga los datos de todo el grupo, para que `mis_datos` elija los de un alumno."""
    SESION.grupo = desempacar(pautas)
    vigilar()


def mis_datos(alumno: str) -> tuple[Any, ...]:
    """Los datos de ese alumno en el cuaderno del grupo; empieza a anotar sus respuestas."""
    alumno = exigir_texto("alumno", alumno)
    if not alumno:
        raise ErrorDeDatos("Escribe tu identificador entre las comillas y repite esta celda.")
    pauta = copy.deepcopy(SESION.grupo.get(firma(clave(alumno))))
    if pauta is None:
        raise ErrorDeDatos(
            f"«{alumno}» no está en la lista de clase. Revisa los ceros iniciales y los acentos; "
            "si está bien escrito, pide a tu docente que te añada."
        )
    pauta["ficha"]["alumno"] = alumno
    _empezar(pauta)
    for nombre, dato in pauta["datos"].items():
        valor = dato.tolist() if isinstance(dato, np.ndarray) else dato
        print(textwrap.shorten(f"{nombre} = {valor!r}", _MAX_A_LA_VISTA, placeholder=" …"))
    if pauta["textos"]:
        _mostrar({"text/markdown": pauta["textos"], "text/plain": pauta["textos"]})
    return tuple(pauta["datos"].values())


def mostrar_entrega() -> None:
    """Muestra lo que se va a entregar y lo que falta."""
    SESION.resumir = SESION.anotador is not None
    if not SESION.resumir:
        print("Aún no hay nada anotado. Ejecuta todas las celdas, desde la primera.")


def vigilar() -> None:
    """Desde ahora, revisa cada celda cuando termina."""
    consola = _consola()
    if consola and _tras_celda not in consola.events.callbacks["post_run_cell"]:
        consola.events.register("post_run_cell", _tras_celda)


def exigir_texto(nombre: str, valor: Any) -> str:
    """El valor sin espacios de más. Un número se rechaza, porque ya perdió sus ceros."""
    if not isinstance(valor, str):
        raise ErrorDeDatos(f'Escribe «{nombre}» entre comillas, como {nombre} = "007123".')
    return " ".join(valor.split())


def _empezar(pauta: Pauta) -> None:
    consola, anterior, ficha = _consola(), SESION.anotador, Ficha(**pauta["ficha"])
    if not consola:
        return
    if anterior is None or anterior.ficha != ficha:
        # Lo que se calculó con los datos de otro no vale para estos.
        heredadas = pauta["preguntas"] if anterior else ()
        SESION.anotador = Anotador(pauta, consola.user_ns, heredadas)
    vigilar()
    quien = f"«{ficha.alumno}»" + (f" ({pauta['nombre']})" if pauta.get("nombre") else "")
    saludo = f"Tarea {ficha.tarea} de {quien}. Si eres tú, ya puedes responder."
    _mostrar(recuadro.recuadro([(saludo, "")], Registro(ficha, "", {})))


def _tras_celda(resultado: Any) -> None:
    # Sin historial corren el interior de %%capture y las consultas que hace el editor.
    if resultado is None or not resultado.info.store_history:
        return
    fuente, anotador = resultado.info.raw_cell, SESION.anotador
    error = resultado.error_before_exec or resultado.error_in_exec
    if isinstance(error, SyntaxError | NameError):
        for nombre, valor in _SIN_COMILLAS.findall(fuente):
            consejo = f'Faltan las comillas: escribe {nombre} = "{valor.strip()}".'
            _mostrar(recuadro.recuadro([("", consejo)]))
    if anotador is None:
        return
    resumir, SESION.resumir = SESION.resumir, False
    nuevas = anotador.tras_celda(fuente, error, todas=resumir)
    if resumir or nuevas:
        anotaciones = anotador.anotaciones if resumir else nuevas
        registro = Registro(anotador.ficha, firma_de_celda(fuente), anotaciones)
        dibujar = recuadro.de_la_entrega if resumir else recuadro.de_una_celda
        _mostrar(dibujar(registro, anotador.preguntas))


def _consola() -> Any:
    from IPython.core.getipython import get_ipython

    return get_ipython()


def _mostrar(salida: dict[str, str]) -> None:
    from IPython.display import display

    display(salida, raw=True)
