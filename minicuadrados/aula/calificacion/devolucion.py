"""Escribe el acta y lo que sale de ella: comentarios, resumen y archivos para Moodle."""

from itertools import count
from pathlib import Path

from minicuadrados.aula.archivos import firma, nombre_seguro
from minicuadrados.aula.calificacion.acta import Acta
from minicuadrados.aula.calificacion.comentarios import (
    como_pagina,
    como_texto,
    para_el_alumno,
    para_el_docente,
)
from minicuadrados.aula.calificacion.fila import SIN_ENTREGA, Fila
from minicuadrados.aula.moodle import rellenar_hoja, zip_para_moodle
from minicuadrados.datos.escritura import exigir_libres, guardar

_DOS_FILAS = "Este alumno tiene otra fila con otra nota: borra la que no valga."
_EN_MOODLE = "La hoja de Moodle traía otra nota (si la pusiste tú, cópiala a la tabla)"
_Archivos = dict[Path, str | bytes]


def devolver(acta: Acta, sobrescribir: bool) -> dict[str, list[str]]:
    """Escribe todo o nada, y da los últimos apartados del resumen: lo que espera al docente."""
    filas = acta.filas.values()
    revisar = [(fila, reparos) for fila in filas if (reparos := fila.reparos())]
    notas = {}
    for participante, suyas in acta.por_participante().items():
        definitivas = {fila.definitiva for fila in suyas if fila.definitiva is not None}
        if len(definitivas) > 1:
            revisar += [(fila, [_DOS_FILAS]) for fila in suyas]
        elif definitivas:
            notas[participante] = definitivas.pop()
    hoja, cambiadas = rellenar_hoja(acta.lista.hoja, notas) if acta.lista.hoja else ("", [])
    ausentes = (fila for fila in filas if fila["estado"] == SIN_ENTREGA)
    avisos = {
        "Para revisar": [f"{f.nota.archivo or f.alumno}: {' '.join(r)}" for f, r in revisar],
        _EN_MOODLE: cambiadas,
        "No entregaron nada": [f"{fila['alumno']} {fila['nombre']}".strip() for fila in ausentes],
        "Archivos que no son cuadernos": acta.otros,
    }
    resumen = [*para_el_docente(acta), *((f"{que}:", cuales) for que, cuales in avisos.items())]
    archivos: _Archivos = {
        acta.junto("resumen.txt"): como_texto(resumen),
        **_comentarios(acta),
        acta.junto("moodle.csv"): hoja,
        acta.junto("moodle.zip"): _comentarios_para_moodle(acta),
    }
    _guardar_sin_perder_nada(acta, {r: d for r, d in archivos.items() if d}, sobrescribir)
    return avisos


def _lleva_comentario(fila: Fila) -> bool:
    """No, si no entregó o si sigue con la nota de la versión 0.1.0."""
    return bool(fila.nota.archivo and fila.puestos)


def _comentarios(acta: Acta) -> dict[Path, str]:
    archivos, usados = {}, set[str]()
    for fila in filter(_lleva_comentario, acta.filas.values()):
        base = nombre_seguro(fila.nota.alumno or fila.nota.archivo)
        nombres = (f"{base} ({i})" if i > 1 else base for i in count(1))
        nombre = next(nombre for nombre in nombres if nombre.casefold() not in usados)
        usados.add(nombre.casefold())
        archivos[acta.junto("comentarios") / f"{nombre}.txt"] = como_texto(para_el_alumno(fila))
    return archivos


def _comentarios_para_moodle(acta: Acta) -> bytes:
    """Una página por participante; si tiene dos filas, la de la que se pudo calificar."""
    paginas = {}
    for participante, filas in acta.por_participante().items():
        for fila in filter(_lleva_comentario, filas):
            if fila.nota.resultados or participante not in paginas:
                paginas[participante] = como_pagina(para_el_alumno(fila))
    return zip_para_moodle("comentarios.html", paginas) if paginas else b""


def _guardar_sin_perder_nada(acta: Acta, derivados: _Archivos, sobrescribir: bool) -> None:
    """La tabla anterior, y lo que editó el docente, se copian antes a una carpeta numerada."""
    carpeta, nuevos = acta.ruta.parent, {acta.ruta: acta.tabla(), **derivados}
    dejados = {carpeta / nombre: suya for nombre, suya in acta.firmas.items()}
    en_disco = {ruta: firma(ruta.read_bytes()) for ruta in {*nuevos, *dejados} if ruta.is_file()}
    intactos = {ruta for ruta in dejados if en_disco.get(ruta) == dejados[ruta]}
    cambios = {ruta: datos for ruta, datos in nuevos.items() if en_disco.get(ruta) != firma(datos)}
    pisados = [ruta for ruta in cambios if ruta in en_disco and ruta not in intactos]
    if not acta.existia and not sobrescribir:
        exigir_libres(pisados)
    version = next(c for i in count(1) if not (c := acta.junto("anteriores") / f"{i:03}").exists())
    copias = {version / ruta.relative_to(carpeta): ruta.read_bytes() for ruta in pisados}
    acta.firmas = {r.relative_to(carpeta).as_posix(): firma(d) for r, d in derivados.items()}
    guardar({**copias, **cambios, acta.junto("detalle.json"): acta.detalle()}, sobrescribir=True)
    for ruta in intactos - nuevos.keys():  # Mostrarían una nota que ya no vale.
        ruta.unlink()
