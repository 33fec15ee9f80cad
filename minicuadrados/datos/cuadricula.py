"""La rejilla del archivo como una hoja de cálculo, con el papel que se dio a cada celda."""

from html import escape

import numpy as np

from minicuadrados.datos.formas import FALTA, NUMERO
from minicuadrados.datos.opciones import letras_de_columna
from minicuadrados.datos.rejilla import DATO, Rejilla

_MAX_FILAS, _MAX_COLUMNAS, _MAX_LETRAS = 25, 16, 28
_PAPELES = ("", "nombres", "unidades", "datos")  # como los numera la rejilla
# Cada papel se distingue por su letra y no solo por su color; los fondos valen en tema oscuro.
_ESTILOS = {
    "nombres": "background:rgba(0,114,178,0.3);font-weight:bold",
    "unidades": "background:rgba(86,180,233,0.2);font-style:italic",
    "datos": "background:rgba(0,158,115,0.17)",
    "sin dato": "background:rgba(240,228,66,0.35);font-style:italic",
    "fuera": "background:rgba(213,94,0,0.12);text-decoration:line-through",
}
_CELDA = "border:1px solid rgba(128,128,128,0.35);padding:2px 7px;white-space:nowrap;"
_BORDE = f"{_CELDA}background:rgba(128,128,128,0.15);font-weight:normal;text-align:center"


def cuadricula_de(rejilla: Rejilla) -> str:
    """El HTML de la hoja y su leyenda. Los estilos van en línea, para que Jupyter no los quite."""
    cambios = np.flatnonzero(np.diff((rejilla.papeles == DATO).any(0), prepend=False, append=False))
    de_la_tabla, usados = np.any(rejilla.papeles, axis=1).tolist(), set()
    primera, ancho = np.argmax(de_la_tabla), np.flatnonzero(rejilla.tipos.any(1)).max(initial=0) + 1
    columnas = range(primera - 1 if primera > _MAX_COLUMNAS // 2 else 0, ancho)

    def celda(i: int, j: int) -> str:
        tipo, texto = rejilla.tipos[j, i], rejilla.texto(i, j, 10)
        sobra = len(cambios) and (tipo >= NUMERO or (tipo and de_la_tabla[j] and i > cambios[0]))
        papel = _PAPELES[rejilla.papeles[j, i]] or ("fuera" if sobra else "")
        usados.add(papel := "sin dato" if papel == "datos" and tipo <= FALTA else papel)
        corto = texto if len(texto) <= _MAX_LETRAS else f"{texto[: _MAX_LETRAS - 1]}…"
        return f'<td style="{_CELDA}{_ESTILOS.get(papel, "")}" title="{papel}">{escape(corto)}</td>'

    letras = [letras_de_columna(rejilla.columnas[j]) for j in columnas[:_MAX_COLUMNAS]]
    bordes = ["", *letras, *["…"] * (len(columnas) > len(letras))]
    lineas, anterior = ["".join(_borde("col", borde) for borde in bordes)], np.inf
    for i in _visibles(rejilla, cambios.tolist()):
        if rejilla.filas[i] > anterior + 1:
            lineas.append(_borde("row", "⋮") + f'<td style="{_CELDA}"></td>' * len(letras))
        celdas = "".join(celda(i, j) for j in columnas[:_MAX_COLUMNAS])
        lineas.append(_borde("row", anterior := rejilla.filas[i]) + celdas)
    leyenda = (f'<span style="{_CELDA}{e}">{p}</span>' for p, e in _ESTILOS.items() if p in usados)
    return (
        '<div class="tex2jax_ignore mathjax_ignore" style="max-width:100%;font-size:12px">'
        '<div style="overflow-x:auto"><table style="border-collapse:collapse;margin:0">'
        + "".join(f'<tr style="background:none">{linea}</tr>' for linea in lineas)
        + f'</table></div><div style="margin:8px 0;line-height:2">{" ".join(leyenda)}</div></div>'
    )


def _borde(alcance: str, texto: object) -> str:
    return f'<th scope="{alcance}" style="{_BORDE}">{texto}</th>'


def _visibles(rejilla: Rejilla, cambios: list[int]) -> list[int]:
    """De un archivo largo, el principio, el final y las filas donde empiezan o acaban los datos."""
    alto = len(rejilla.filas) - int(np.argmax(np.flip(rejilla.tipos.any(axis=0))))
    hitos = [range(35 if alto <= _MAX_FILAS or not cambios else 6), range(alto - 3, alto)]
    hitos += [range(i - 5, i + 5) for i in cambios[:1]]
    hitos += [range(i - 1, i + 3) for i in cambios[1:-1:2][:3]]
    hitos += [range(i - 3, i + 7) for i in cambios[-1:]]
    return sorted({i for hito in hitos for i in hito if 0 <= i < alto})
