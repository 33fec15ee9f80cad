"""De un texto a su rejilla: dónde empieza y dónde acaba cada celda."""

from contextlib import suppress
from dataclasses import replace
from functools import partial, reduce

import numpy as np

from minicuadrados.datos.alineado import partidor
from minicuadrados.datos.cifras import Vector, por_lineas
from minicuadrados.datos.formas import NUMERO, VACIA, con_valor
from minicuadrados.datos.granel import a_granel
from minicuadrados.datos.rejilla import MAX_CELDAS, Rejilla, armar
from minicuadrados.datos.separadores import ESPACIOS, LINEA_SEP, elegir_separador
from minicuadrados.errores import ErrorDeDatos

_MAX_COLUMNAS = 2000
_SALTO, _COMILLA, _ESPACIO = b'\n" '
Cortes = tuple[bytes, Vector, Vector, Vector]  # letras; inicio y largo por celda; ancho por fila


def partir(letras: bytes, separador: str | None = None, decimal: str | None = None) -> Rejilla:
    r"""La rejilla de un texto en UTF-8; las líneas vacías se conservan.

    >>> partir(b'x;y\n"a;b";1,5').fila(1)
    ['a;b', '1,5']
    """
    if b"\r" in letras[:100_000].replace(b"\r\n", b"")[:-1]:  # si no, cada \r es un espacio final
        letras = letras.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    hasta = 1_000_000 if letras.count(b"\n", 0, 20_000) < 200 else 20_000
    principio = letras[:hasta].decode(errors="replace")
    separador = separador or elegir_separador(principio, decimal)
    if declarado := LINEA_SEP.match(principio):
        letras = letras[len(declarado[0].encode()) - 1 :]
    if not separador.isascii():
        letras, separador = letras.replace(separador.encode(), b"\x1f"), "\x1f"
    with suppress(ValueError, ImportError):
        return a_granel(letras, partial(_partir, separador=separador), decimal)
    return _partir(letras, separador)


def _partir(letras: bytes, separador: str) -> Rejilla:
    sin_salto = not letras.endswith(b"\n")
    letras += b"\n" * sin_salto
    cortes = _por_espacios(letras) if separador == ESPACIOS else _por_signo(letras, separador)
    letras, inicio, largo, anchos = cortes
    if anchos.max() > _MAX_COLUMNAS or len(anchos) * anchos.max() > MAX_CELDAS:
        raise ErrorDeDatos(
            f"Con {len(anchos)} filas y {anchos.max()} columnas, la tabla pasa del límite de "
            f"{_MAX_COLUMNAS} columnas o de {MAX_CELDAS} celdas. Pon cada variable en una columna "
            "y cada medición en una fila, o divide el archivo."
        )
    rejilla = armar(letras, _matriz(inicio, anchos), _matriz(largo, anchos), separador)
    rejilla = replace(rejilla, anchos=anchos, sin_salto=sin_salto)
    return _sin_relleno(rejilla) if separador == "\t" else rejilla


def _matriz(celdas: Vector, anchos: Vector) -> Vector:
    """Una fila por columna del texto; donde una línea no llega, ceros."""
    if anchos.min() == anchos.max():
        return celdas.reshape(len(anchos), -1).T.copy()
    primeras = np.cumsum(anchos) - anchos
    return np.array(
        [celdas.take(primeras + j, mode="clip") * (anchos > j) for j in range(anchos.max())]
    )


def _donde(letras: Vector, *buscadas: int) -> Vector:
    son = reduce(np.logical_or, (letras == buscada for buscada in buscadas))
    return np.flatnonzero(son).astype(np.int32)


def _por_signo(texto: bytes, separador: str) -> Cortes:
    def cortar(tramo: slice) -> tuple[Vector, Vector, Vector]:
        letras = np.frombuffer(texto, np.uint8)[tramo]
        con_comillas = texto.find(b'"', tramo.start, tramo.stop) >= 0
        fin = _donde(letras, ord(separador), _SALTO, *[_COMILLA] * con_comillas)
        signos = letras.take(fin)
        if con_comillas:
            cortan = ~_entre_comillas(letras, fin, signos, separador) & (signos != _COMILLA)
            fin, signos = fin.compress(cortan), signos.compress(cortan)
        largo = np.diff(fin, prepend=np.int32(-1)) - 1
        return fin - largo + tramo.start, largo, np.diff(_donde(signos, _SALTO), prepend=-1)

    try:
        inicio, largo, anchos = map(
            np.hstack, zip(*por_lineas(cortar, texto, 0, len(texto)), strict=True)
        )
    except ErrorDeDatos:  # Un tramo pudo partir una celda de varias líneas.
        inicio, largo, anchos = cortar(slice(0, len(texto)))
    return texto, inicio, largo, anchos


def _entre_comillas(letras: Vector, marcas: Vector, signos: Vector, separador: str) -> Vector:
    """Unas comillas abren al principio de una celda y cierran en cualquier lugar; "" no cuenta."""
    lugares = np.flatnonzero(signos == _COMILLA)
    rachas = np.flatnonzero(np.diff(marcas[lugares], prepend=np.int32(-2)) > 1)
    lugares = lugares[rachas[np.diff(rachas, append=len(lugares)) & 1 == 1]]
    comillas = marcas[lugares]
    antes = letras.take(comillas - 1)
    antes[antes == _ESPACIO] = letras[comillas[antes == _ESPACIO] - 2]
    al_principio = (antes == ord(separador)) | (antes == _SALTO)
    orden = np.arange(len(comillas), dtype=np.int32)
    abren = (orden - np.maximum.accumulate(np.where(al_principio, -1, orden))) & 1 == 1
    cambios = np.zeros(len(marcas), bool)
    cambios[lugares] = np.diff(abren, prepend=False)
    dentro = np.logical_xor.accumulate(cambios)
    # Una celda de varias líneas es legítima, salvo que se haya tragado filas de datos.
    for k in np.unique(np.searchsorted(comillas, marcas[dentro & (signos == _SALTO)])).tolist():
        celda = letras[comillas[k - 1] : comillas[k] if k < len(comillas) else 0].tobytes()
        filas = [t.split(separador) for t in celda.decode(errors="replace").split("\n")[1:]]
        if not celda or any(len(f) > 1 and con_valor([c.strip() for c in f]) for f in filas):
            fila = np.count_nonzero(letras[: comillas[k - 1]] == _SALTO) + 1
            raise ErrorDeDatos(f"La fila {fila} abre unas comillas que no cierra. Corrígela.")
    return dentro


def _por_espacios(texto: bytes) -> Cortes:
    """Cada palabra es una celda; las líneas donde eso no cuadra se parten con más cuidado."""
    letras = np.frombuffer(texto, np.uint8)
    bordes = np.flatnonzero(np.diff(letras > _ESPACIO, prepend=False)).astype(np.int32)
    inicio, fin, saltos = bordes[::2], bordes[1::2], np.append(-1, _donde(letras, _SALTO))
    anchos = np.diff(np.searchsorted(inicio, saltos, side="right"))

    def linea(i: int) -> str:
        return texto[saltos[i] + 1 : saltos[i + 1]].decode(errors="replace").rstrip("\r")

    n = len(anchos)
    partir_linea, ancho = partidor(
        [linea(i) for i in (*range(n)[:100], *range(100, n, n // 100 + 1))]
    )
    raras = (anchos != ancho) & (anchos > 0)
    raras[:100] = True
    if any(texto.find(letra, saltos[min(100, n)]) >= 0 for letra in b'"([%$'):
        raras[np.searchsorted(saltos, _donde(letras, *b'"([%$')) - 1] = True
    filas = [partir_linea(linea(i)) or [""] for i in np.flatnonzero(raras).tolist()]
    celdas = [celda.encode() for fila in filas for celda in fila]  # irán al final del texto
    largos = np.array(list(map(len, celdas)), np.int32)
    quedan = np.repeat(~raras, anchos)
    anchos[raras] = list(map(len, filas))
    donde = np.repeat((np.cumsum(anchos * ~raras))[raras], anchos[raras])
    inicios = np.insert(inicio[quedan], donde, len(texto) + np.cumsum(largos) - largos)
    return (
        b"".join([texto, *celdas]),
        inicios,
        np.insert((fin - inicio)[quedan], donde, largos),
        anchos,
    )


def _sin_relleno(rejilla: Rejilla) -> Rejilla:
    """Quien alinea a mano pone uno o varios tabuladores, según lo largo de cada celda."""
    llenas, valores = rejilla.tipos > VACIA, rejilla.tipos >= NUMERO
    cuantas = llenas.sum(axis=0, dtype=np.int16)
    ancho = cuantas.max()
    anotadas = valores.any(axis=0) & ~valores[ancho:].any(axis=0)
    con_relleno = (cuantas == ancho) & llenas[ancho:].any(axis=0) & ~anotadas
    if not con_relleno.any() or not llenas[:ancho].all(axis=0).any():
        return rejilla
    orden = np.argsort(~llenas & con_relleno, axis=0, kind="stable")
    return rejilla.cambiar(lambda matriz: np.take_along_axis(matriz, orden, axis=0))
