"""Los cuadernos que se descargan del sitio, sus copias para Colab y la rueda que estas instalan."""

import json
import os
from pathlib import Path
from urllib.parse import quote

from minicuadrados.aula.colab import para_colab
from minicuadrados.datos.curso import carpeta_del_curso
from minicuadrados.sitio import paquete
from minicuadrados.sitio.arboles import Arbol, rama
from minicuadrados.sitio.curso import MI_TAREA, Curso, abrir_cuaderno


def descargas(curso: Curso) -> Arbol:
    fuentes = {r.relative_to(curso.carpeta).as_posix(): r.read_bytes() for r in curso.paginas}
    nombre_rueda, rueda = paquete.rueda(fuentes | rama(curso.sitio, "curso/"))
    # Siempre la original: la del docente puede llevar una semilla.
    mi_tarea = (carpeta_del_curso() / "notebooks" / MI_TAREA).read_bytes()
    archivos = {nombre_rueda: rueda, f"cuadernos/{MI_TAREA}": mi_tarea}
    for ruta in curso.lecciones:
        archivos[f"cuadernos/{ruta.name}"] = ruta.read_bytes()
        if curso.donde.url:
            archivos[f"colab/{ruta.name}"] = _copia_para_colab(ruta, curso, nombre_rueda)
    return archivos


def _copia_para_colab(leccion: Path, curso: Curso, rueda: str) -> bytes:
    """En Colab un cuaderno está solo: sus enlaces llevan a otra copia o, si no, a la página."""
    cuaderno = abrir_cuaderno(leccion)
    for ruta, pagina in curso.paginas.items():
        relativa = Path(os.path.relpath(ruta, leccion.parent)).as_posix()
        en_colab = ruta in curso.lecciones and curso.donde.colab(ruta.name)
        destino = en_colab or f"{curso.donde.url}{quote(pagina)}.html"
        for celda in cuaderno.cells:
            if celda.cell_type == "markdown":
                celda.source = celda.source.replace(f"]({relativa}", f"]({destino}")
    copia = para_colab(cuaderno, curso.donde.url + rueda, leccion.parent)
    return json.dumps(copia, ensure_ascii=False, indent=1).encode()
