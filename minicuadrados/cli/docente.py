"""Las órdenes para quien da el curso: `tarea`, `calificar` y `libreta`."""

import argparse
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

from minicuadrados.cli.opciones import con_salida, nueva, ruta
from minicuadrados.datos.escritura import guardar
from minicuadrados.errores import ErrorDeDatos

if TYPE_CHECKING:
    from minicuadrados.aula.alumnos import Lista

_LISTA = "lista de participantes u hoja de calificación de Moodle, u otra hoja de cálculo"
_SEPARADORES = {";": ";", ",": ",", "punto-y-coma": ";", "coma": ","}


def registrar(ordenes: Any) -> None:
    """Añade las tres órdenes al analizador de `minicuadrados`."""
    semilla = "texto que cambia los datos; guárdalo para calificar"
    orden = nueva(ordenes, "tarea", "escribe los cuadernos de una tarea y sus soluciones", semilla)
    orden.set_defaults(orden=_tarea)
    opcion = orden.add_argument
    opcion("cual", type=ruta, metavar="NUMERO", help="de 1 a 5, o el .py de una tarea propia")
    opcion("--alumnos", "--lista", type=ruta, required=True, metavar="LISTA", help=_LISTA)
    opcion("--salida", type=ruta, required=True, metavar="DIR", help="carpeta destino")
    opcion("--colab", default="", metavar="DIRECCION", help="de dónde instalará el curso Colab")

    semilla = "la misma que diste al generar la tarea"
    orden = nueva(ordenes, "calificar", "califica las entregas, sin ejecutar su código", semilla)
    orden.set_defaults(orden=_calificar)
    opcion = orden.add_argument
    opcion("entregas", type=ruta, metavar="CARPETA_O_ZIP", help="las entregas")
    con_salida(orden, "CSV", "notas.csv", "la tabla que se crea o se pone al día")
    opcion("--lista", "--alumnos", type=ruta, metavar="ARCHIVO", help=_LISTA)
    opcion("--tarea", type=ruta, action="append", metavar="PY", help="archivo de una tarea propia")
    opcion("--ejecutar", action="store_true", help="ejecuta en tu equipo las entregas pendientes")
    ayuda = "al ejecutar, segundos por celda (%(default)s)"
    opcion("--limite", type=int, default=120, metavar="S", help=ayuda)
    # PowerShell se come una coma suelta, y la opción llega sin valor.
    ayuda = "comas en vez de punto y coma"
    opcion("--separador", choices=_SEPARADORES, nargs="?", const=",", metavar="coma", help=ayuda)

    ayuda = "reúne las notas de varias tareas y dice qué repasar en clase"
    orden = nueva(ordenes, "libreta", ayuda)
    orden.set_defaults(orden=_libreta)
    opcion = orden.add_argument
    opcion("notas", type=ruta, nargs="+", metavar="CSV", help="una tabla por tarea")
    opcion("--pesos", nargs="+", metavar="N", help="uno por tabla; por omisión, iguales")
    opcion("--lista", "--alumnos", type=ruta, metavar="ARCHIVO", help="da los nombres y los grupos")
    con_salida(orden, "XLSX", "libreta.xlsx", "el libro con las notas")


def _tarea(opciones: argparse.Namespace) -> None:
    from minicuadrados.aula.cuadernos import control_de
    from minicuadrados.aula.reparto import ZIP_PERSONAL, archivos_del_reparto, nombre_del_cuaderno
    from minicuadrados.aula.tarea import DEL_CURSO, cargar_fuente

    generador, salida = cargar_fuente(str(opciones.cual)), opciones.salida
    alumnos = _leer_lista(opciones.alumnos).alumnos
    if not alumnos:
        raise ErrorDeDatos("Con calificación anónima, reparte con la lista de participantes.")
    archivos = archivos_del_reparto(generador, alumnos, opciones.semilla, opciones.colab)
    guardar({salida / nombre: datos for nombre, datos in archivos.items()}, opciones.sobrescribir)
    if (comun := nombre_del_cuaderno(generador.nombre)) in archivos:
        print(f"Para todo el grupo: {salida / comun}")
    else:
        print("No hay cuaderno del grupo: las preguntas o sus puntos cambian con el alumno.")
    print(f"Uno por alumno: {salida / 'enunciados'}")
    if ZIP_PERSONAL in archivos:
        print(f"Los mismos, para subir a Moodle: {salida / ZIP_PERSONAL}")
    print(f"Solo para ti: {salida / 'soluciones'}")
    if generador.nombre in DEL_CURSO:
        print(f"Control, para quien use mi_tarea.ipynb: {control_de(generador, opciones.semilla)}")
    if opciones.semilla:
        print("Guarda la semilla: tendrás que dársela a «calificar».")


def _calificar(opciones: argparse.Namespace) -> None:
    from minicuadrados.aula.calificacion.acta import Acta
    from minicuadrados.aula.calificacion.devolucion import devolver
    from minicuadrados.aula.calificacion.entregas import leer_entregas
    from minicuadrados.aula.calificacion.notas import Corrector
    from minicuadrados.aula.tarea import cargar_fuente

    if opciones.limite < 1:
        raise ErrorDeDatos("--limite debe ser de al menos 1 segundo.")
    if opciones.salida.suffix.lower() != ".csv":
        raise ErrorDeDatos("--salida debe ser un archivo .csv, como notas.csv.")
    acta = Acta(opciones.salida)
    if acta.existia:
        acta.ruta.open("ab").close()  # Si Excel la tiene abierta, mejor saberlo antes de empezar.
    acta.separador = _SEPARADORES.get(opciones.separador, acta.separador)
    acta.lista = _leer_lista(opciones.lista) if opciones.lista else acta.lista
    propias = [cargar_fuente(str(archivo)) for archivo in opciones.tarea or ()]
    entregas = leer_entregas(opciones.entregas, omitir=[opciones.lista, *acta.archivos()])
    corrector = Corrector(propias, opciones.semilla, acta.lista)
    esperada = acta.tarea or (propias[0].nombre if len(propias) == 1 else "")
    notas = corrector.calificar(entregas, esperada)
    try:
        if opciones.ejecutar:
            from minicuadrados.aula.calificacion.ejecucion import ejecutar_pendientes

            ejecutar_pendientes(notas, entregas, corrector, opciones.limite)
    finally:  # Tras un Ctrl + C, lo terminado se guarda y lo demás sigue pendiente.
        acta.sumar(notas, entregas)
        cuentas = {
            que: len(cuales) for que, cuales in devolver(acta, opciones.sobrescribir).items()
        }
        print(f"Notas: {acta.ruta}\nComentarios: {acta.junto('comentarios')}")
        print(f"Resumen: {acta.junto('resumen.txt')}")
        for archivo in (acta.junto("moodle.csv"), acta.junto("moodle.zip")):
            if archivo.name in acta.firmas:
                print(f"Para subir a Moodle: {archivo}")
        if not opciones.ejecutar:
            sin_leer = sum(fila.nota.sin_leer for fila in acta.filas.values())
            cuentas["Entregas con respuestas sin anotar (puedes repetir con --ejecutar)"] = sin_leer
        sys.stderr.writelines(f"{que}: {cuantas}.\n" for que, cuantas in cuentas.items() if cuantas)


def _libreta(opciones: argparse.Namespace) -> None:
    from minicuadrados.aula.alumnos import Lista
    from minicuadrados.aula.archivos import decimal_de
    from minicuadrados.aula.calificacion import libreta

    if opciones.salida.suffix.lower() != ".xlsx":
        raise ErrorDeDatos("--salida debe ser un archivo .xlsx, como libreta.xlsx.")
    # Un comodín como notas*.csv trae también las hojas para Moodle.
    actas = libreta.abrir_actas([r for r in opciones.notas if not r.stem.endswith("_moodle")])
    textos = opciones.pesos or ["1"] * len(actas)
    pesos = [peso for t in textos if (peso := decimal_de(t.removesuffix("%"))) is not None]
    if not len(actas) == len(pesos) == len(textos) or not any(pesos):
        raise ErrorDeDatos(
            f"--pesos necesita {len(actas)} números, uno por tabla, separados por espacios."
        )
    lista = _leer_lista(opciones.lista) if opciones.lista else Lista()
    tabla = libreta.notas_finales(actas, pesos, lista)
    pagina = opciones.salida.with_name(f"{opciones.salida.stem}_repaso.html")
    libro = libreta.como_xlsx(tabla)
    guardar({opciones.salida: libro, pagina: libreta.repaso(actas)}, opciones.sobrescribir)
    print(f"Libreta: {opciones.salida}\nQué repasar: {pagina}")
    if esperan := sum(bool(pendientes) for *_, pendientes in tabla[1:]):
        print(f"Alumnos con alguna nota pendiente: {esperan}.", file=sys.stderr)


def _leer_lista(archivo: Path) -> "Lista":
    from minicuadrados.aula.lista import leer_lista

    lista = leer_lista(archivo)
    print(f"Columna de los identificadores: {lista.origen}.")
    if alumnos := lista.alumnos:
        print(f"Alumnos: {len(alumnos)}, de «{alumnos[0].id}» a «{alumnos[-1].id}».")
    return lista
