"""En un texto, una línea puede traer celdas de más o de menos, o haberse quedado a medias."""

import re

import numpy as np

from minicuadrados.datos.cifras import Vector
from minicuadrados.datos.formas import NUMERO, TEXTO, es_comentario, es_valor, escritura
from minicuadrados.datos.rejilla import Rejilla, seguidas
from minicuadrados.errores import ErrorDeDatos

_REMEDIOS = {  # los separadores que también pueden ser parte de un número
    ",": "Si la coma es también el decimal, guarda el archivo con punto y coma.",
    " ": "Escribe NA en cada hueco y quita los espacios de dentro de las celdas.",
}


def _usual(anchos: Vector) -> int:
    return int(np.bincount(anchos[:1000]).argmax())


def quedo_cortada(rejilla: Rejilla, primera: int) -> bool:
    """Una captura interrumpida deja la última línea sin salto y con menos celdas que todas."""
    anchos = [] if rejilla.anchos is None else rejilla.anchos[primera:][-20:].tolist()
    return rejilla.sin_salto and len(anchos) > 3 and anchos[-1] < min(anchos[:-1])


def parece_cortada(rejilla: Rejilla, filas: Vector) -> bool:
    """Si el texto acaba, sin salto, en un número con menos cifras que los de arriba. Quien teclea
    también escribe 8 por 8.0: además ha de desplomarse, o la columna, escribir sus ceros."""
    if rejilla.anchos is None or not rejilla.sin_salto or filas[-1] < len(rejilla.filas) - 1:
        return False
    j = rejilla.anchos[-1] - 1
    filas = filas[-30:][rejilla.tipos[j, filas[-30:]] == NUMERO]
    if len(filas) < 4 or filas[-1] < len(rejilla.filas) - 1:
        return False
    textos = [rejilla.texto(i, j) for i in filas]
    *colas, cola = (e.decimales + len(e.exponente) for e in map(escritura, textos))
    *previos, ultimo = np.abs(rejilla.valores[j, filas])
    corto = cola < min(colas) or (not cola and 0 < 5 * ultimo < previos[-1])  # 13 por 1350
    se_desploma = previos[-1] - ultimo > 2 * np.abs(np.diff(previos)).max()
    con_ceros = min(colas) > 0 and any(texto.endswith("0") for texto in textos[:-1])
    return corto and (se_desploma or (con_ceros and len(textos[-1]) < len(textos[-2])))


def cuadran(rejilla: Rejilla, nombres: int, filas: Vector) -> bool:
    """Con espacios, unos nombres que no son tantos como las columnas no se pueden repartir."""
    if rejilla.anchos is None:
        return True
    faltan = _usual(rejilla.anchos[filas]) - rejilla.anchos[nombres]
    miles = re.search(r"(?<!\S)-?\d{1,3} \d{3}(?!\d)", " ".join(rejilla.fila(filas[0])))
    return not faltan or bool(miles and faltan > 0)  # con «1 200», el error llega al contar


def revisar_anchos(rejilla: Rejilla, pisos: list[int], filas: Vector) -> None:
    """Rechaza la primera fila de datos a la que le sobra un número o le falta una celda."""
    if rejilla.anchos is None:
        return
    sep, anchos = rejilla.separador, rejilla.anchos[tramo := seguidas(filas)]
    de_nombres = int(rejilla.anchos[pisos].max(initial=0))
    if sep in _REMEDIOS:
        ancho = de_nombres or _usual(anchos)
        cortas = (anchos < ancho) & (sep == " " or not pisos)
        dudosas = cortas | (rejilla.tipos[ancho:, tramo] >= TEXTO).any(axis=0)
    else:  # aquí cabe una anotación al margen
        ancho = max(de_nombres, _usual(anchos)) if pisos else anchos.max()
        dudosas = np.asarray((rejilla.tipos[ancho : ancho + 1, tramo] >= NUMERO).any(axis=0))
    for i in filas[dudosas].tolist():
        fila = rejilla.fila(i)[: rejilla.anchos[i]]
        if not es_comentario(fila[ancho]) if len(fila) > ancho else es_valor(fila[-1]):
            raise ErrorDeDatos(
                f"La fila {i + 1} («{' | '.join(fila)[:60]}») tiene {len(fila)} celdas, y la "
                f"tabla, {ancho} columnas: no se sabe a cuál pertenece cada una. "
                + _REMEDIOS.get(sep, "Corrige la fila o da nombre a todas las columnas.")
            )
