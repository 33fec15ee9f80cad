"""Escribe el cuaderno de una tarea: el de un alumno, en blanco o resuelto, o el del grupo."""

import textwrap
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import quote

from minicuadrados.aula.alumnos import Alumno
from minicuadrados.aula.archivos import firma, nombre_seguro
from minicuadrados.aula.azar import clave
from minicuadrados.aula.enunciados import celda_de_codigo, como_ipynb, textos_de
from minicuadrados.aula.registro.pauta import Pauta, empacar, pauta_de
from minicuadrados.aula.registro.sesion import exigir_texto
from minicuadrados.aula.tarea import IMPORTACIONES, Generador, Tarea, cargar_fuente
from minicuadrados.datos.escritura import guardar
from minicuadrados.errores import ErrorDeDatos

_PERSONAL = """\
La celda que sigue trae tus datos, distintos de los de tus compañeros. Ejecútala sin cambiarla
cada vez que abras el cuaderno."""
_DEL_GRUPO = """\
Cada vez que abras el cuaderno, ejecuta las dos celdas que siguen. La primera está plegada y no
hay que tocarla; en la segunda escribes tu identificador, y recibes tus datos, distintos de los
de tus compañeros."""
_ANOTA = "# Esta línea hace que el cuaderno anote tus respuestas."
_IDENTIFICADOR = 'alumno = ""  # Escribe tu identificador entre las comillas.'
_PLEGADA = {"jupyter": {"source_hidden": True}, "cellView": "form"}  # en Jupyter y en Colab


def cuaderno(tarea: Tarea, nombre_tarea: str, alumno: str, resuelto: bool, colab: str = "") -> str:
    """El texto del .ipynb de un alumno. Lleva los datos ya sorteados, y nunca la semilla."""
    pauta = pauta_de(tarea, nombre_tarea, alumno)
    datos = "\n".join(map(_en_renglones, tarea.codigo.splitlines()))
    codigo = f"{_cabecera(pauta, 'iniciar')}\n{datos}\n\n{_ANOTA}\niniciar({empacar(pauta)})"
    celdas = [celda_de_codigo(codigo)]
    return como_ipynb(tarea, pauta, textos_de(tarea), _PERSONAL, celdas, colab, resuelto)


def cuaderno_del_grupo(
    modelo: Tarea, nombre_tarea: str, tareas: Sequence[tuple[Alumno, Tarea]], colab: str
) -> str:
    """Un solo cuaderno con los datos de todos. `modelo` es la tarea del identificador vacío."""
    textos, propios = textos_de(modelo), [textos_de(tarea) for _, tarea in tareas]
    distintos = [t for t in textos if any(suyos[t] != textos[t] for suyos in propios)]
    textos |= {t: f"{t} aparece arriba, junto a tus datos" for t in distintos}
    pautas = {}
    for (alumno, tarea), suyos in zip(tareas, propios, strict=True):
        pautas[firma(clave(alumno.id))] = pauta_de(tarea, nombre_tarea, "") | {
            "nombre": _abreviar(alumno.nombre),
            "textos": "\n\n".join(f"**{t}:** {suyos[t]}" for t in distintos),
        }
    pauta = pauta_de(modelo, nombre_tarea, "")
    cabecera = _cabecera(pauta, "iniciar_grupo, mis_datos")
    todos = (
        f"# @title Ejecuta esta celda sin cambiarla\n{cabecera}\niniciar_grupo({empacar(pautas)})"
    )
    quien = f"{_IDENTIFICADOR}\n[{', '.join(modelo.datos)}] = mis_datos(alumno)"
    celdas = [celda_de_codigo(todos) | {"metadata": _PLEGADA}, celda_de_codigo(quien)]
    return como_ipynb(modelo, pauta, textos, _DEL_GRUPO, celdas, colab)


def _abreviar(nombre: str) -> str:
    """Lo justo para notar que se tecleó el identificador de otro, sin publicar la lista.

    >>> _abreviar("Ana García López")
    'Ana G. L.'
    """
    primero, *resto = nombre.split() or [""]
    return " ".join([primero, *(f"{palabra[0]}." for palabra in resto)])


def _en_renglones(linea: str) -> str:
    """Reparte una lista larga de números en varios renglones."""
    if "'" in linea or '"' in linea:
        return linea
    return textwrap.fill(
        linea, 96, subsequent_indent="    ", break_long_words=False, break_on_hyphens=False
    )


def _cabecera(pauta: Pauta, funciones: str) -> str:
    importar = f"from minicuadrados.aula.registro import {funciones}"
    return f"{IMPORTACIONES}\n{importar}\n\nficha = {pauta['ficha']!r}"


def control_de(generador: Generador, semilla: str) -> str:
    """Cuatro cifras con las que un alumno comprueba que copió bien la tarea y la semilla."""
    return f"{int(firma(f'{generador.nombre} {clave(semilla)}'), 16) % 9000 + 1000}"


def preparar_tarea(numero: int, alumno: str, semilla: str = "", control: str = "") -> None:
    """Crea en la carpeta actual el cuaderno de un alumno y muestra el enlace para abrirlo."""
    from IPython.display import Markdown, display

    alumno, semilla = exigir_texto("alumno", alumno), str(semilla).strip()
    if not alumno:
        print("Escribe tu identificador entre las comillas y vuelve a ejecutar la celda.")
        return
    generador = cargar_fuente(str(numero))
    suyo = control_de(generador, semilla)
    con = f"con la semilla «{semilla}»" if semilla else "sin semilla"
    if str(control).strip() not in ("", suyo):
        raise ErrorDeDatos(
            f"El control {control} no es el de la tarea {numero} {con}, y no creé nada. "
            "Revisa el número y copia la semilla con sus acentos y guiones."
        )
    print(f"Tarea {numero} de «{alumno}», {con}. Control: {suyo}.")
    if not control:
        print("Si tu docente anunció otro control, corrige la semilla antes de empezar.")
    tarea = generador.para(alumno, semilla)
    # Con la huella en el nombre, corregir la semilla da otro archivo en vez de pisar el anterior.
    ruta = Path(f"tarea{generador.nombre}_{nombre_seguro(alumno)}_{tarea.huella[:6]}.ipynb")
    empezado = ruta.exists() and ruta.stat().st_size > 0
    if not empezado:
        guardar({ruta: cuaderno(tarea, generador.nombre, alumno, False)}, sobrescribir=True)
    estado = "Ya tenías este cuaderno, y sigue como lo dejaste" if empezado else "Listo"
    display(Markdown(f"{estado}: [abre tu tarea]({quote(ruta.name)})."))
