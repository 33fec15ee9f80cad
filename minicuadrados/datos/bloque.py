"""Encuentra la tabla en la rejilla: su encabezado, sus columnas y sus filas."""

import re
from dataclasses import dataclass, field

import numpy as np

from minicuadrados.datos import franjas
from minicuadrados.datos.cifras import Vector
from minicuadrados.datos.cuerpo import Cuerpo
from minicuadrados.datos.encabezado import Encabezado
from minicuadrados.datos.formas import NUMERO, TEXTO, VACIA, con_valor, es_comentario, es_valor
from minicuadrados.datos.franjas import Franja, SinTabla
from minicuadrados.datos.lineas import cuadran, quedo_cortada, revisar_anchos
from minicuadrados.datos.nombres import nombrar, son_unidades
from minicuadrados.datos.opciones import Opciones, como_lista
from minicuadrados.datos.rejilla import DATO, NOMBRE, UNIDAD, Rejilla, seguidas
from minicuadrados.datos.tandas import Tandas
from minicuadrados.errores import ErrorDeDatos

_ADORNO = re.compile(r"(?:[-=_:+~─ ]{3,}|```\w*|)$")


@dataclass
class Bloque:
    """Las partes de una tabla, como posiciones en su rejilla."""

    rejilla: Rejilla
    pisos: list[int]
    nombres: dict[int, str] = field(default_factory=dict)  # por columna; vacío si no tiene
    datos: dict[int, Vector] = field(default_factory=dict)  # por columna, qué filas son suyas
    filas: Vector = field(default_factory=lambda: np.arange(0))
    resumenes: list[int] = field(default_factory=list)
    dudosas: list[int] = field(default_factory=list)  # filas que quizá sean un resumen
    series: int = 1
    sueltos: int | None = None  # una fila de nombres que no se pudo repartir

    def filas_de(self, j: int) -> Vector:
        """Las filas de datos de una columna."""
        todas = np.count_nonzero(self.datos[j]) == len(self.filas)
        return self.filas if todas else np.flatnonzero(self.datos[j])

    def rango(self, ultima: int | None = None) -> str:
        """El rectángulo que ocupa en el archivo, entero o hasta esa fila."""
        filas = [*self.pisos, self.filas[0], self.filas[-1] if ultima is None else ultima]
        return self.rejilla.rango(filas, list(self.nombres))

    def marcar(self) -> None:
        """Anota en la rejilla el papel de sus celdas."""
        papeles, columnas = self.rejilla.papeles, list(self.nombres)
        for k, i in enumerate(self.pisos):
            papeles[columnas, i] = (
                UNIDAD if k and son_unidades(self.rejilla.fila(i, columnas)) else NOMBRE
            )
        for j, suyas in self.datos.items():
            papeles[j] += suyas * np.int8(DATO)


@np.errstate(all="ignore")  # con números enormes, sus cuadrados se desbordan
def localizar(rejilla: Rejilla, opciones: Opciones, minimo: int = 0) -> Bloque:
    """La tabla de la rejilla, si tiene más de `minimo` filas."""
    if not rejilla.tipos.size:
        raise SinTabla
    mayores = rejilla.tipos.max(axis=0)
    comentadas = _comentadas(rejilla, int(np.count_nonzero(mayores)))
    cuentan = ~comentadas & ~np.isin(rejilla.filas, como_lista(opciones.omitir))
    de_texto = np.flatnonzero((mayores > VACIA) & (mayores < NUMERO))
    cuentan[de_texto] &= ~rejilla.con_forma(_ADORNO.match, rejilla.codigos[:, de_texto]).all(axis=0)
    pisos = _pedido(rejilla, opciones.encabezado)
    cuentan[: max(pisos, default=-1) + 1] = False
    utiles = np.flatnonzero(cuentan & (mayores > VACIA))
    primeras = franjas.primeras_filas(rejilla.tipos, utiles, minimo)
    guia = franjas.principal(rejilla.tipos[:, primeras])
    encabezado = Encabezado(rejilla, guia, utiles, primeras)
    pisos = encabezado.buscar(comentadas) if opciones.encabezado is None else pisos
    pisos = pisos and encabezado.con_lo_de_abajo(pisos)
    inicio = pisos[-1] + 1 if pisos else encabezado.inicio_sin_nombres()
    cuentan[:inicio] = False
    cuentan[-1] &= not quedo_cortada(rejilla, primeras[0])
    ventana = rejilla.tipos[:, primeras[primeras >= min(inicio, primeras[-1])]]
    bloque = Bloque(rejilla, pisos)
    if cuentan.any():
        _repartir(bloque, ventana, guia, np.flatnonzero(cuentan), opciones)
    if not len(bloque.filas):
        raise SinTabla
    if rejilla.separador == " " and pisos and not cuadran(rejilla, pisos[-1], bloque.filas):
        bloque.sueltos, bloque.pisos = pisos[-1], []
        bloque.nombres = {j: "" for j in bloque.nombres if ventana[j].any()}
    revisar_anchos(rejilla, bloque.pisos, bloque.filas)
    return bloque


def _pedido(rejilla: Rejilla, numero: int | None) -> list[int]:
    """La fila que se pidió con la opción `encabezado`."""
    pisos = np.flatnonzero(rejilla.filas == numero).tolist() if numero else []
    escritas = np.any(rejilla.tipos[:, pisos[0] :], axis=0) if pisos else np.zeros(1)
    if numero and not (escritas[0] and escritas[1:].any()):
        raise ErrorDeDatos(
            f"La fila {numero} está vacía, fuera del rango o sin datos debajo. "
            "Revisa la opción encabezado."
        )
    return pisos


def _comentadas(rejilla: Rejilla, escritas: int) -> Vector:
    """Las filas que empiezan con #, salvo que #1, #2, #3… sean sus etiquetas."""
    son = rejilla.con_forma(es_comentario, rejilla.codigos[0])
    numeradas = rejilla.con_forma(re.compile("#9+$").match, rejilla.codigos[0][son])
    return son & (2 * len(numeradas.nonzero()[0]) < escritas)


def _repartir(
    bloque: Bloque, ventana: Vector, guia: Franja, filas: Vector, opciones: Opciones
) -> None:
    """Añade al bloque la franja de la guía y las que comparten su encabezado."""
    rejilla, pisos, todas = bloque.rejilla, bloque.pisos, bool(opciones.rango)
    literal = opciones.con_final(rejilla.traspuesta)
    usadas = np.hstack([ventana, rejilla.tipos[:, pisos]]).max(axis=1) > VACIA
    if todas or not pisos:
        usadas |= (rejilla.tipos[:, filas[0] :] >= NUMERO).any(axis=1)
    datos = np.zeros(len(rejilla.filas), bool)
    for franja in franjas.separar(ventana, usadas):
        es_suya = todas or guia.de_valores[0] in franja.columnas
        if not len(franja.de_valores) or not (es_suya or _acompana(bloque, franja, ventana)):
            continue
        nombres = _nombres(bloque, franja, todas)
        franja = Franja.de(np.array(list(nombres), int), ventana)
        if not len(franja.de_valores):
            continue
        cuerpo, suyas = Cuerpo(rejilla, franja, filas), np.zeros_like(datos)
        cuerpo.terminar(pisos, literal)
        tandas = Tandas(cuerpo, literal)
        bloque.series = max(bloque.series, tandas.series)
        bloque.dudosas += filas[tandas.dudosas].tolist()
        suyas[seguidas(filas)] = cuerpo.datos
        datos |= suyas
        bloque.resumenes += filas[cuerpo.resumenes].tolist()
        bloque.nombres |= nombres
        bloque.datos |= dict.fromkeys(nombres, suyas)
    bloque.filas = np.flatnonzero(datos)


def _acompana(bloque: Bloque, franja: Franja, ventana: Vector) -> bool:
    """Si una franja vecina es más tabla, y no unas notas al margen."""
    if not bloque.pisos:
        return bool((ventana[franja.de_valores] > VACIA).mean() > 0.7)
    tipos = bloque.rejilla.tipos[:, bloque.pisos][franja.de_valores]
    return bool((tipos == TEXTO).any() and ventana[franja.de_valores, :2].any())


def _nombres(bloque: Bloque, franja: Franja, todas: bool) -> dict[int, str]:
    """Las columnas de la franja que son de la tabla: las llenas y las que tienen nombre."""
    columnas = franja.columnas.tolist()
    pisos = [bloque.rejilla.fila(i, columnas) for i in bloque.pisos]
    for k in range(3, len(columnas)) if pisos and not todas else []:
        es_rotulo = pisos[-1][k - 1] and columnas[k - 1] not in franja.de_valores
        es_lista = TEXTO in bloque.rejilla.tipos[columnas[k - 1], bloque.pisos[-1] + 1 :][:3]
        if es_rotulo and es_lista and es_valor(pisos[-1][k]) and not con_valor(pisos[-1][:k]):
            columnas = columnas[: k - 1]  # como «pendiente, 1.01», pegada a la tabla
            break
    for piso in pisos[1:]:  # un número junto a las unidades no es una de ellas
        piso[:] = [
            "" if es_valor(celda) and j not in franja.de_valores else celda
            for j, celda in zip(franja.columnas, piso, strict=True)
        ]
    nombres = nombrar([piso[: len(columnas)] for piso in pisos], len(columnas))
    dentro = range(franja.llenas[0], franja.llenas[-1] + 1)
    pares = zip(columnas, nombres, strict=True)
    return {j: nombre for j, nombre in pares if nombre or todas or not pisos or j in dentro}
