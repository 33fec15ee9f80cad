"""La libreta del curso: las notas de varias tareas en un libro, y qué conviene repasar en clase."""

import html
import io
from collections import Counter, defaultdict
from collections.abc import Sequence
from decimal import ROUND_HALF_UP, Decimal
from pathlib import Path
from statistics import mean
from typing import Any

from openpyxl import Workbook
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
from openpyxl.styles import Alignment, Font

from minicuadrados.aula.alumnos import Alumno, Lista
from minicuadrados.aula.azar import clave
from minicuadrados.aula.calificacion.acta import Acta
from minicuadrados.aula.calificacion.comentarios import PAGINA
from minicuadrados.aula.calificacion.fila import PENDIENTE, SIN_ENTREGA, Fila
from minicuadrados.aula.calificacion.puntos import Puntaje
from minicuadrados.errores import ErrorDeDatos
from minicuadrados.formato.bloques import Tabla, escribir

_FALTA = "falta"
_PARA_REPASAR = 5  # preguntas y tropiezos que encabezan la página


def abrir_actas(rutas: Sequence[Path]) -> list[Acta]:
    """Un acta por tarea, al día con lo que se haya escrito a mano."""
    actas = [Acta(ruta) for ruta in rutas]
    for acta in actas:
        if not acta.existia:
            raise ErrorDeDatos(
                f"«{acta.ruta}» no existe o no es una tabla de las que escribe «calificar»."
            )
        if not acta.tarea:
            raise ErrorDeDatos(f"«{acta.ruta}» debe tener las notas de una tarea, y solo de una.")
        if sum(otra.tarea == acta.tarea for otra in actas) > 1:
            raise ErrorDeDatos(f"La tarea {acta.tarea} está dos veces. Haz una libreta por grupo.")
        acta.refrescar()
    return actas


def notas_finales(actas: Sequence[Acta], pesos: Sequence[Decimal], lista: Lista) -> list[list[Any]]:
    """Un encabezado y, por alumno, sus datos, sus notas, la final, y cuántas faltan o esperan."""
    todos = Lista(lista.alumnos or [alumno for acta in actas for alumno in acta.lista.alumnos])
    sin_ceros = {a.id.lstrip("0"): a for a in todos.alumnos if a.id.isdigit()}  # Así, tras Excel.
    alumnos = {clave(alumno.id): alumno for alumno in lista.alumnos}
    filas = defaultdict[tuple[str, Acta], list[Fila]](list)
    for acta in actas:
        for fila in acta.filas.values():
            conocido = todos.por_id(fila.alumno) or sin_ceros.get(fila.alumno)
            # Con lista, una fila sin tarea ni alumno conocido es del docente, como «Promedio».
            if fila.alumno and (conocido or fila.texto("tarea") or not todos.alumnos):
                alumno = conocido or Alumno(fila.alumno)
                alumnos.setdefault(clave(alumno.id), alumno)
                filas[clave(alumno.id), acta].append(fila)
    tareas = [f"tarea {a.tarea} ({p / sum(pesos):.1%})" for a, p in zip(actas, pesos, strict=True)]
    encabezado = ["alumno", "nombre", "grupo", *tareas, "final", "faltan", "pendientes"]
    tabla: list[list[Any]] = [encabezado]
    for quien, alumno in alumnos.items():
        suyas = [fila for acta in actas for fila in filas[quien, acta]]
        nombre = alumno.nombre or next((f["nombre"] for f in suyas if f["nombre"]), "")
        grupo = alumno.grupo or next((f["grupo"] for f in suyas if f["grupo"]), "")
        notas = [_casilla(filas[quien, acta]) for acta in actas]
        cuentas = [_final(notas, pesos), notas.count(_FALTA), notas.count(PENDIENTE)]
        tabla.append([alumno.id, nombre, grupo, *notas, *cuentas])
    return tabla


def _casilla(filas: Sequence[Fila]) -> Decimal | str:
    notas = {fila.definitiva for fila in filas if fila["estado"] != SIN_ENTREGA or fila["nota"]}
    if not notas:
        return _FALTA
    nota = notas.pop()
    return PENDIENTE if nota is None or notas else nota


def _final(notas: Sequence[Any], pesos: Sequence[Decimal]) -> Decimal | str:
    """Lo que falta vale cero; lo pendiente deja pendiente la final."""
    cuentan = [(n, peso) for n, peso in zip(notas, pesos, strict=True) if peso and n != _FALTA]
    if any(nota == PENDIENTE for nota, _ in cuentan):
        return PENDIENTE
    suma = sum((nota * peso for nota, peso in cuentan), Decimal(0))
    return (suma / sum(pesos)).quantize(Decimal("0.01"), ROUND_HALF_UP)


def como_xlsx(tabla: Sequence[Sequence[Any]]) -> bytes:
    """Un libro en el que un identificador conserva sus ceros y ningún texto es una fórmula."""
    libro, derecha = Workbook(), Alignment(horizontal="right")
    hoja = libro.active
    hoja.title, hoja.freeze_panes = "Libreta", "C2"
    for j, columna in enumerate(zip(*tabla, strict=True), start=1):
        for i, valor in enumerate(columna, start=1):
            if not isinstance(valor, str):
                hoja.cell(i, j, valor)
                continue
            hoja.cell(i, j, ILLEGAL_CHARACTERS_RE.sub(" ", valor)).data_type = "s"
            if j > 3:
                hoja.cell(i, j).alignment = derecha
        titulo, ancho = hoja.cell(1, j), max(len(str(valor)) for valor in columna)
        titulo.font = Font(bold=True)
        hoja.column_dimensions[titulo.column_letter].width = min(ancho + 4, 50)
    hoja.auto_filter.ref = hoja.dimensions
    memoria = io.BytesIO()
    libro.save(memoria)
    return memoria.getvalue()


def repaso(actas: Sequence[Acta]) -> str:
    """Una página, sin nombres, con las preguntas más falladas y los tropiezos más repetidos."""
    aciertos, tropiezos, por_tarea = {}, Counter[str](), []
    for acta in actas:
        preguntas = defaultdict[str, list[Puntaje]](list)
        for fila in acta.filas.values():
            for i, resultado in enumerate(fila.nota.resultados, start=1):
                if resultado.juzgado:
                    preguntas[f"{i} ({resultado.nombre})"].append(resultado)
        filas = []
        for pregunta, resultados in preguntas.items():
            cual = f"Tarea {acta.tarea}, pregunta {pregunta}"
            aciertos[cual] = mean(r.estado == "correcta" for r in resultados)
            tropiezos.update(f"{cual}. {r.tropiezo}" for r in resultados if r.tropiezo)
            filas.append([f"{pregunta}. {_causas(resultados)}", f"{aciertos[cual]:.0%}"])
        filas = filas or [["No hay detalle de las respuestas: califícala de nuevo.", ""]]
        por_tarea.append(_seccion(f"Tarea {acta.tarea}", ["Pregunta y errores", "Aciertan"], filas))
    peores = sorted(aciertos, key=aciertos.__getitem__)[:_PARA_REPASAR]
    falladas = [[cual, f"{aciertos[cual]:.0%}"] for cual in peores if aciertos[cual] < 1]
    repetidos = tropiezos.most_common(_PARA_REPASAR)
    partes = [
        _seccion("Las preguntas más falladas", ["Pregunta", "Aciertan"], falladas),
        _seccion("Los tropiezos más repetidos", ["Tropiezo", "Alumnos"], repetidos),
    ]
    return PAGINA.format(titulo="Qué repasar en clase", cuerpo="\n".join(partes + por_tarea))


def _seccion(titulo: str, encabezado: list[str], filas: Sequence[Sequence[Any]]) -> str:
    tabla = escribir(Tabla(encabezado, filas, rotulos=1), "html") if filas else "<p>No hay.</p>"
    return f"<h2>{html.escape(titulo)}</h2>\n{tabla}"


def _causas(resultados: Sequence[Puntaje]) -> str:
    otras = {"vacia": "Sin responder.", "incorrecta": "Otro error."}
    causas = Counter(r.tropiezo or otras[r.estado] for r in resultados if r.estado != "correcta")
    return " ".join(f"{causa} ({veces})" for causa, veces in causas.most_common(3))
