"""Todo lo que hace falta para repartir una tarea a un grupo."""

from collections.abc import Sequence
from pathlib import Path

from minicuadrados.aula.alumnos import Alumno
from minicuadrados.aula.archivos import nombre_seguro
from minicuadrados.aula.arrastre import comprobar_arrastres
from minicuadrados.aula.cuadernos import cuaderno, cuaderno_del_grupo
from minicuadrados.aula.moodle import zip_para_moodle
from minicuadrados.aula.tarea import Generador, Tarea
from minicuadrados.errores import ErrorDeDatos

ZIP_PERSONAL = "enunciados_moodle.zip"


def archivos_del_reparto(
    generador: Generador, alumnos: Sequence[Alumno], semilla: str = "", colab: str = ""
) -> dict[str, str | bytes]:
    """El contenido de cada archivo, por su ruta dentro de la carpeta de salida."""
    modelo, nombre = generador.para("", semilla), generador.nombre
    if modelo.huella != generador.para("", semilla).huella:
        raise ErrorDeDatos(
            f"Los datos de {nombre} cambian cada vez, y así no se podría calificar. "
            "Sortea solo con `azar`, no con random ni np.random."
        )
    comprobar_arrastres(modelo.preguntas)
    tareas = [(alumno, generador.para(alumno.id, semilla)) for alumno in alumnos]
    archivos: dict[str, str | bytes] = {}
    en_moodle = {}
    for alumno, tarea in tareas:
        archivo = f"{nombre_seguro(alumno.id)}.ipynb"
        archivos[f"enunciados/{archivo}"] = suyo = cuaderno(tarea, nombre, alumno.id, False, colab)
        archivos[f"soluciones/{archivo}"] = cuaderno(tarea, nombre, alumno.id, True, colab)
        if alumno.participante:
            en_moodle[alumno.participante] = suyo
    comun = nombre_del_cuaderno(nombre)
    if en_moodle:
        archivos[ZIP_PERSONAL] = zip_para_moodle(comun, en_moodle)
    if all(_esquema(tarea) == _esquema(modelo) for _, tarea in tareas):
        archivos[comun] = cuaderno_del_grupo(modelo, nombre, tareas, colab)
    return archivos


def nombre_del_cuaderno(tarea: str) -> str:
    """«tarea1.ipynb» para una tarea del curso; «ohm.ipynb» para ohm.py."""
    return f"tarea{tarea}.ipynb" if tarea.isdigit() else f"{Path(tarea).stem}.ipynb"


def _esquema(tarea: Tarea) -> tuple[list[str], list[tuple[str, int]]]:
    return list(tarea.datos), [(nombre, p.puntos) for nombre, p in tarea.preguntas.items()]
