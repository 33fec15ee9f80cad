"""Lo que se escribe en palabras: el comentario para cada alumno y el resumen para el docente."""

import html
from collections import Counter
from collections.abc import Iterator, Sequence
from statistics import mean, median

from minicuadrados.aula.archivos import decimal_de
from minicuadrados.aula.calificacion.acta import Acta
from minicuadrados.aula.calificacion.fila import Fila

_TROPIEZOS_EN_EL_RESUMEN = 10
PAGINA = """<!doctype html>
<html lang="es"><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{titulo}</title>
<style>
:root {{ color-scheme: light dark }}
body {{ font: 17px/1.45 system-ui, sans-serif; max-width: 44em; margin: auto; padding: 0 1em 2em;
  overflow-wrap: anywhere }}
h1 {{ font-size: 1.35em }} h2 {{ font-size: 1.05em; margin: 1.3em 0 .2em }}
p {{ margin: .3em 0; white-space: pre-wrap }}
table {{ border-collapse: collapse; width: 100% }}
td, th {{ border-bottom: 1px solid #8886; padding: .3em .5em; vertical-align: top;
  overflow-wrap: normal }}
</style>
<h1>{titulo}</h1>
{cuerpo}
</html>
"""

Apartado = tuple[str, Sequence[str]]  # un título y sus renglones; el primero titula el documento


def como_texto(apartados: Sequence[Apartado]) -> str:
    """Los apartados con renglones, en un texto que el Bloc de notas abre con sus acentos."""
    bloques = ["\n  ".join([titulo, *renglones]) for titulo, renglones in apartados if renglones]
    return "\ufeff" + "\n\n".join(bloques) + "\n"


def como_pagina(apartados: Sequence[Apartado]) -> str:
    """Lo mismo, en una página que se lee bien en un teléfono."""
    partes = []
    for i, (titulo, renglones) in enumerate(apartados):
        partes += [f"<h2>{html.escape(titulo)}</h2>"] * bool(i and renglones)
        partes += [f"<p>{html.escape(renglon)}</p>" for renglon in renglones]
    return PAGINA.format(titulo=html.escape(apartados[0][0]), cuerpo="\n".join(partes))


def para_el_alumno(fila: Fila) -> list[Apartado]:
    """El veredicto de cada pregunta, con su tropiezo o una pista."""
    nota, cuanto = fila.nota, f"{fila['nota']}/100"
    if fila.definitiva is None:
        por_ahora = f"; por ahora, {cuanto}" if fila["nota"] else ""
        cuanto = f"pendiente de revisión{por_ahora}" if nota.resultados else "sin calificar"
    archivo = nota.archivo.rpartition("/")[2]
    ficha = [f"Archivo: {archivo}", f"Alumno: {nota.alumno}", f"Nota: {cuanto}", nota.motivo]
    apartados = [
        (nota.titulo or f"Tarea {nota.tarea}".strip(), ficha),
        ("Comentario de tu docente", [fila["comentario"].strip()]),
    ]
    for i, r in enumerate(nota.resultados, start=1):
        puntos = decimal_de(fila[f"p{i}"], r.maximo)
        cuenta = f"pendiente, vale {r.maximo}" if puntos is None else f"{puntos} de {r.maximo}"
        renglones = [r.mensaje, r.pista and f"Pista: {r.pista}"]
        if puntos is not None and float(puntos) != r.puntos:
            renglones.append("Estos puntos los puso tu docente.")
        apartados.append((f"Pregunta {i} ({r.nombre}): {cuenta}", renglones))
    return [(titulo, list(filter(None, renglones))) for titulo, renglones in apartados]


def para_el_docente(acta: Acta) -> Iterator[Apartado]:
    """Por tarea, los aciertos y los tropiezos más comunes; después, las respuestas abiertas."""
    entregas = sum(bool(fila["archivo"]) for fila in acta.filas.values())
    yield f"Resumen de {acta.ruta.name}", [f"Entregas: {entregas}"]
    filas = [fila for fila in acta.filas.values() if fila.nota.resultados]
    for tarea in sorted({fila.nota.tarea for fila in filas}):
        suyas = [fila for fila in filas if fila.nota.tarea == tarea]
        notas = [float(fila.definitiva) for fila in suyas if fila.definitiva is not None]
        cifras = f"; media {mean(notas):.1f}; mediana {median(notas):g}" if notas else ""
        yield f"TAREA {tarea}", [f"Con nota definitiva: {len(notas)}{cifras}"]
        resultados = [r for fila in suyas for r in fila.nota.resultados if r.juzgado]
        leidas = Counter(r.nombre for r in resultados)
        aciertos = Counter(r.nombre for r in resultados if r.estado == "correcta")
        yield "Aciertos:", [f"{nombre}: {aciertos[nombre]} de {n}" for nombre, n in leidas.items()]
        tropiezos = Counter(f"{r.nombre}: {r.tropiezo}" for r in resultados if r.tropiezo)
        comunes = tropiezos.most_common(_TROPIEZOS_EN_EL_RESUMEN)
        yield "Tropiezos más comunes:", [f"{veces} en {cual}" for cual, veces in comunes]
    abiertas = [
        f"{fila.alumno}, {columna}. {' '.join(resultado.mensaje.split())}"
        for fila in filas
        for columna, resultado in fila.nota.columnas.items()
        if resultado.estado == "abierta"
    ]
    yield "Preguntas abiertas:", abiertas
