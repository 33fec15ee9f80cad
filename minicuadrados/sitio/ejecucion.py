"""Ejecuta las lecciones en una copia del curso, con los cuadros de sus deslizadores."""

import ast
import json
import os
from concurrent.futures import ThreadPoolExecutor
from importlib import metadata
from pathlib import Path
from typing import Any, NamedTuple

import nbformat
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError
from nbformat.v4 import new_code_cell, new_notebook

from minicuadrados.errores import ErrorDeDatos
from minicuadrados.sitio import arboles, paquete
from minicuadrados.sitio.arboles import Arbol, carpeta_con, dentro_de, huella, leer_carpeta
from minicuadrados.sitio.curso import Curso

_OPCIONES = {
    "timeout": 1200,  # segundos por celda, con todos los cuadros de su deslizador
    "startup_timeout": 1200,
    "coalesce_streams": True,
    "extra_arguments": ["--log-level=ERROR"],
}
_MAX_NUCLEOS = 4
_PREPARAR = """\
from minicuadrados.sitio.captura import Captura as _Captura
_captura = _Captura(get_ipython(), "../capturas")"""


class Comprobacion(NamedTuple):
    """Una celda que acaba en `comprobar("4.2", respuesta)`; `codigo` es lo que va antes."""

    ejercicio: str
    respuesta: str
    codigo: str


def comprobacion(celda: Any) -> Comprobacion | None:
    try:
        ultima = ast.parse(celda.source).body[-1] if celda.cell_type == "code" else None
    except (SyntaxError, IndexError):
        return None
    match ultima:
        case ast.Expr(
            ast.Call(
                ast.Attribute(attr="comprobar") | ast.Name("comprobar"),
                [ast.Constant(str(numero)), respuesta],
            )
        ):
            codigo = "\n".join(celda.source.split("\n")[: ultima.lineno - 1])
            return Comprobacion(numero, ast.unparse(respuesta), codigo.rstrip())
    return None


def ejecutar_lecciones(curso: Curso) -> None:
    """Pone en cada cuaderno sus salidas de hoy, y en el sitio, lo que dejó la captura."""
    vecinos = leer_carpeta(curso.carpeta / "notebooks").items()
    entorno = {f"notebooks/{n}": c for n, c in vecinos if not n.endswith((".ipynb", ".md"))}
    entorno |= dentro_de("data/", leer_carpeta(curso.carpeta / "data"))
    bibliotecas = map(metadata.version, ("numpy", "pandas", "matplotlib"))
    version = huella(paquete.instalado("sitio/tema/"), *bibliotecas)

    def ejecutar(ruta: Path) -> Arbol:
        celdas = [celda for celda in curso.lecciones[ruta].cells if celda.cell_type == "code"]
        codigo = [(celda.source, celda.metadata.get("tags", [])) for celda in celdas]
        archivos = _en_un_nucleo(ruta.name, codigo, entorno, version)
        for celda, salidas in zip(celdas, json.loads(archivos.pop("salidas.json")), strict=True):
            celda.outputs = nbformat.from_dict(salidas)
        return archivos

    with ThreadPoolExecutor(min(os.cpu_count() or 1, _MAX_NUCLEOS)) as hilos:
        for ruta, archivos in zip(
            curso.lecciones, hilos.map(ejecutar, curso.lecciones), strict=True
        ):
            curso.sitio |= dentro_de(f"lecciones/{ruta.stem}/", archivos)
            print(f"  {ruta.name}")


@arboles.en_cache
def _en_un_nucleo(nombre: str, codigo: list[Any], entorno: Arbol, version: str) -> Arbol:
    """`entorno` es lo que hay junto a la lección. Con otra `version`, se ejecuta de nuevo."""
    celdas = [new_code_cell(fuente, metadata={"tags": etiquetas}) for fuente, etiquetas in codigo]
    guion = [new_code_cell(_PREPARAR)]
    for celda in celdas:
        if comprobacion(celda):  # Está sin resolver: puede fallar.
            celda.metadata.tags = ["raises-exception"]
            guion.append(new_code_cell("_captura.anotar()"))
        guion.append(celda)
    # Sin carpetas donde buscar, el núcleo es este mismo Python y no otro que se llame igual.
    nucleo = AsyncKernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
    cliente = NotebookClient(new_notebook(), nucleo, **_OPCIONES)
    cliente.nb.cells = guion
    with carpeta_con(entorno | {"notebooks/.vacio": b""}) as carpeta:
        try:
            cliente.execute(cwd=str(carpeta / "notebooks"), cleanup_kc=True)
        except CellExecutionError as error:
            ultima = next(celda for celda in reversed(guion) if celda.execution_count)
            raise ErrorDeDatos(
                f"En {nombre} falla la celda «{ultima.source.strip().splitlines()[0][:60]}» "
                f"({error.ename}: {error.evalue[:300]}). Corrígela o, si el error es parte "
                "de la lección, ponle la etiqueta raises-exception."
            ) from None
        except (CellTimeoutError, DeadKernelError) as error:
            raise ErrorDeDatos(
                f"{nombre} no llega al final: una celda no termina, o cierra Python. "
                "Ejecútala entera en Jupyter para ver cuál."
            ) from error
        salidas = json.dumps([celda.outputs for celda in celdas])
        return leer_carpeta(carpeta / "capturas") | {"salidas.json": salidas.encode()}
