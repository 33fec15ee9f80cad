"""Los archivos de la actividad «Tarea» de Moodle: entregas, hoja de calificación y comentarios."""

import io
import re
import zipfile
from collections.abc import Mapping, Sequence
from decimal import ROUND_HALF_UP, Decimal, InvalidOperation
from pathlib import Path
from typing import NamedTuple

from minicuadrados.aula.archivos import como_csv, decimal_de, leer_csv, sin_signos
from minicuadrados.errores import ErrorDeDatos

# Es la carpeta o el principio del nombre del archivo; Moodle quita los «_» del nombre del alumno.
_MARCA = re.compile(r"(?:^|/)([^/]*?)_(\d+)_assignsubmission_")
_PARTICIPANTE = re.compile(r"Participante?\s?(\d+)", re.I)
_NOTA_Y_MAXIMA = ("calificacion", "grade", "calificacion maxima", "maximum grade")


class Remitente(NamedTuple):
    """Quién subió un archivo. Su número de `participante` es distinto en cada actividad."""

    nombre: str = ""
    participante: str = ""


def remitente_de(ruta: str) -> Remitente:
    """Cuenta la primera marca de la ruta: las demás las pudo escribir el alumno.

    >>> remitente_de("Ana Ruiz_501005_assignsubmission_file/Eva_7_assignsubmission_file_t.ipynb")
    Remitente(nombre='Ana Ruiz', participante='501005')
    """
    marca = _MARCA.search(ruta)
    return Remitente(*marca.groups()) if marca else Remitente()


def participante_en(celdas: Sequence[str]) -> str:
    """El número de la primera celda que sea como «Participante 501005», o nada."""
    return next((marca[1] for c in celdas if (marca := _PARTICIPANTE.fullmatch(c.strip()))), "")


def zip_para_moodle(nombre: str, textos: Mapping[str, str]) -> bytes:
    """Un zip con el que Moodle da a cada participante su texto, en un archivo con ese nombre."""
    memoria = io.BytesIO()
    with zipfile.ZipFile(memoria, "w") as zip_:
        for participante, texto in textos.items():
            ruta = zipfile.ZipInfo(f"Participante_{participante}_assignsubmission_file_/{nombre}")
            zip_.writestr(ruta, texto.encode("utf-8", "replace"), zipfile.ZIP_DEFLATED)
    return memoria.getvalue()


def leer_hoja(ruta: Path) -> list[list[str]]:
    """Las celdas de una hoja de calificación, desde su encabezado."""
    filas, _ = leer_csv(ruta)
    for i, encabezado in enumerate(filas):
        if len(_columnas_de_nota(encabezado)) == 2:
            return [fila + [""] * (len(encabezado) - len(fila)) for fila in filas[i:]]
    raise ErrorDeDatos(
        f"A «{ruta}» le falta la columna «Calificación» o «Calificación máxima». La actividad "
        "debe calificarse con puntuación, no con escala; si no, usa la lista de participantes."
    )


def rellenar_hoja(hoja: Sequence[list[str]], notas: Mapping[str, Decimal]) -> tuple[str, list[str]]:
    """La hoja con las notas, de 0 a 100, de esos participantes; y las que ya traía distintas."""
    encabezado, *filas = map(list, hoja)
    nota, maxima = _columnas_de_nota(encabezado)
    cambiadas = []
    for fila in filas:
        if (quien := participante_en(fila)) in notas:
            antes, fila[nota] = fila[nota].strip(), _en_su_escala(notas[quien], fila[maxima])
            if antes and not _misma_nota(antes, fila[nota]):
                cambiadas.append(f"{' '.join(fila[:2])}: tenía {antes} y lleva {fila[nota]}.")
    return como_csv([encabezado, *filas], ","), cambiadas


def _misma_nota(antes: str, ahora: str) -> bool:
    """Moodle exporta la nota redondeada."""
    vieja, nueva = decimal_de(antes), Decimal(ahora.replace(",", "."))
    try:
        return vieja is not None and nueva.quantize(vieja, ROUND_HALF_UP) == vieja
    except InvalidOperation:  # Trae más decimales de los que se pueden comparar.
        return False


def _columnas_de_nota(encabezado: list[str]) -> list[int]:
    titulos = [sin_signos(celda) for celda in encabezado]
    return [titulos.index(titulo) for titulo in _NOTA_Y_MAXIMA if titulo in titulos]


def _en_su_escala(nota: Decimal, maxima: str) -> str:
    """Una nota de 0 a 100 sobre esa calificación máxima, con su mismo signo decimal.

    >>> _en_su_escala(Decimal(85), "10,00"), _en_su_escala(Decimal(85), "2.5")
    ('8,50', '2.125')
    """
    if (tope := decimal_de(maxima)) is None:
        raise ErrorDeDatos(f"«{maxima}» no es una calificación máxima. Descarga de nuevo la hoja.")
    # Moodle guarda cinco decimales.
    texto = str((nota * tope / 100).quantize(Decimal("1e-5"), ROUND_HALF_UP))
    return (texto[:-3] + texto[-3:].rstrip("0")).replace(".", "," if "," in maxima else ".")
