"""`leer`: de un archivo tal como lo guardó una persona o un instrumento a una tabla de pandas."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from minicuadrados.ajuste.rotulos import sellar
from minicuadrados.datos.celdas import Ruta, es_bloque, hojas_de
from minicuadrados.datos.cifras import Vector
from minicuadrados.datos.columnas_de_texto import Leido, leer_rejilla
from minicuadrados.datos.cuadricula import cuadricula_de
from minicuadrados.datos.franjas import SinTabla
from minicuadrados.datos.libros import Libro
from minicuadrados.datos.lineas import parece_cortada
from minicuadrados.datos.omisiones import dudar
from minicuadrados.datos.opciones import Opciones
from minicuadrados.datos.origen import Origen, avisar
from minicuadrados.datos.rejilla import Rejilla, seguidas
from minicuadrados.errores import ErrorDeDatos

_CAJA = "max-width:100%;overflow-x:auto;margin-right:2em"


class TablaLeida(pd.DataFrame):  # type: ignore[misc]
    """Un DataFrame que se muestra junto a su archivo. Al operar con él sale uno corriente."""

    _metadata = ["celdas_del_archivo"]  # noqa: RUF012
    celdas_del_archivo: str

    def cuadricula(self) -> str:
        """El HTML de las celdas del archivo, con el papel que se dio a cada una."""
        return self.celdas_del_archivo

    def _repr_html_(self) -> str:
        valores = self.to_html(max_rows=20, max_cols=16, notebook=True, show_dimensions="truncate")
        partes = {"En el archivo": self.cuadricula(), "La tabla": valores}
        cajas = (
            f'<div style="{_CAJA}"><p><b>{titulo}</b></p>{html}</div>'
            for titulo, html in partes.items()
        )
        return f'<div style="display:flex;flex-wrap:wrap">{"".join(cajas)}</div>'


def leer(
    ruta: Ruta,
    *,
    rango: str | None = None,
    hoja: str | int | None = None,
    encabezado: int | None = None,
    omitir: Any = None,
    faltante: Any = None,
    decimal: str | None = None,
    separador: str | None = None,
    dia_primero: bool | None = None,
    reloj: str | None = None,
) -> TablaLeida:
    r"""La tabla de un CSV, TSV, texto alineado, xlsx, xls u ods, o de un bloque pegado.

    Lo que se supuso u omitió se imprime. Si no es lo que querías, elige las celdas con
    `rango="B3:D20"`, deja filas fuera con `omitir=[8, 9]` o declara una marca con `faltante=-999`.
    Las filas se cuentan desde 1, como en el archivo; `encabezado=0` dice que no hay nombres.

    >>> leer("Péndulo\n\nL;T\nm;s\n0,5;1,42\n1;2,01")
       L (m)  T (s)
    0    0.5   1.42
    1    1.0   2.01
    """
    opciones = Opciones(
        decimal, separador, encabezado, hoja, dia_primero, rango, faltante, reloj, omitir
    )
    tabla = interpretar(ruta, opciones)
    for aviso in tabla.attrs["avisos"]:
        print(aviso)
    return tabla


def interpretar(ruta: Ruta, opciones: Opciones, nombre: str = "") -> TablaLeida:
    """Como `leer`, sin imprimir; `nombre` es el del archivo, si solo se dan sus bytes."""
    libro = hojas_de(ruta, opciones.separador, opciones.decimal)
    if not (nombre or isinstance(ruta, bytes) or es_bloque(ruta)):
        nombre = Path(ruta).name  # type: ignore[arg-type]
    hoja, rejilla, leido = _mejor_hoja(libro, opciones)
    bloque, avisos = leido.bloque, tuple(leido.avisos)
    if not es_bloque(ruta) and parece_cortada(bloque.rejilla, bloque.filas):
        motivo = "el archivo acaba en ella, sin salto de línea, y puede estar cortada"
        raise dudar(bloque, bloque.filas[-1], motivo)
    if len(libro) > 1 and opciones.hoja is None:
        siguientes = list(libro)[list(libro).index(hoja) + 1 :]
        remedios = [("hoja", otra, f"buscas «{otra}»") for otra in siguientes[:1]]
        avisos = (avisar("hoja", *remedios, hoja=hoja, hojas=list(libro)), *avisos)
    tabla = TablaLeida({n: _enteros(v) for n, v in leido.columnas.items()}, copy=False)
    sellar(tabla).celdas_del_archivo = cuadricula_de(rejilla)
    filas = bloque.rejilla.filas[seguidas(bloque.filas)]
    numeros: Any = () if bloque.rejilla.traspuesta else filas
    tabla.attrs.update(
        separador=rejilla.separador,
        decimal=leido.decimal,
        filas=(int(filas[0]), int(filas[-1])),
        avisos=tuple(map(str, avisos)),
        origen=Origen(nombre, hoja, bloque.rango(), avisos, tuple(leido.omitidas), numeros),
    )
    if len(bloque.pisos) > 1:  # para pedir una columna por cualquiera de sus pisos
        partes = ([bloque.rejilla.texto(i, j) for i in bloque.pisos] for j in bloque.nombres)
        tabla.attrs["encabezados"] = dict(zip(leido.columnas, partes, strict=True))
    return tabla


def hojas(ruta: Ruta) -> list[str]:
    """Los nombres de las hojas visibles de un libro; ninguno, si es un texto."""
    return list(filter(None, hojas_de(ruta)))


def vista_previa(ruta: Ruta, hoja: str | int | None = None, separador: str | None = None) -> str:
    """El HTML de las celdas sin marcar, para elegir un rango cuando `leer` no puede solo."""
    return cuadricula_de(next(_hojas_con_algo(hojas_de(ruta, separador), hoja))[1])


def _hojas_con_algo(libro: Libro, hoja: str | int | None) -> Iterator[tuple[str, Rejilla]]:
    """La hoja pedida, o todas las que no están vacías."""
    lista, pedida = ", ".join(f"«{nombre}»" for nombre in libro), str(hoja).strip().casefold()
    nombres = [h for i, h in enumerate(libro) if hoja == i or pedida == h.strip().casefold()][:1]
    if hoja is None or "" in libro:
        nombres = list(libro)
    elif not nombres:
        raise ErrorDeDatos(f"El libro no tiene la hoja «{hoja}». Elige entre: {lista}.")
    vacias = True
    for nombre in nombres:
        if (rejilla := libro[nombre]()).tipos.any() or not nombre:
            vacias = False
            yield nombre, rejilla
    if vacias and hoja is not None:
        raise ErrorDeDatos(f"La hoja «{nombres[0]}» está vacía. El libro tiene {lista}.")
    if vacias:
        raise ErrorDeDatos("El libro está vacío. Vuelve a guardarlo.")


def _mejor_hoja(libro: Libro, opciones: Opciones) -> tuple[str, Rejilla, Leido]:
    """La primera que sirva para un ajuste: una portada se pasa por alto."""
    pequenas, fallo = [], SinTabla()
    for nombre, rejilla in _hojas_con_algo(libro, opciones.hoja):
        try:
            leido = leer_rejilla(rejilla, opciones)
        except SinTabla as error:
            fallo = error
            continue
        if len(leido.bloque.filas) > 2 and sum(map(_es_de_valores, leido.columnas.values())) > 1:
            return nombre, rejilla, leido
        pequenas.append((nombre, rejilla, leido))
    if not pequenas:
        raise fallo
    return max(pequenas, key=lambda hoja: len(hoja[2].bloque.filas) * len(hoja[2].columnas))


def _es_de_valores(columna: Vector) -> bool:
    return columna.dtype != object or any(type(v) is float and v == v for v in columna[:50])


def _enteros(v: Vector) -> Vector:
    """Un año se ve mejor como 2020 que como 2020.0."""
    enteros = v.dtype.kind == "f" and all((t == np.floor(t)).all() for t in (v[:50], v))
    return v.astype(np.int64) if enteros and np.abs(v).max() < 2**53 else v
