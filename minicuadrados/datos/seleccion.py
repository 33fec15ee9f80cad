"""`columnas`: elegir de una tabla las variables de un ajuste."""

import re
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from minicuadrados.ajuste.rotulos import etiqueta, magnitud_y_unidad, sellar
from minicuadrados.datos.busqueda import posicion_de
from minicuadrados.datos.columna import columna_suelta
from minicuadrados.datos.conversion import Conversion, Palabra
from minicuadrados.datos.cuerpo import TOTAL
from minicuadrados.datos.fechas import anios_decimales, revisar_medianoche
from minicuadrados.datos.formas import ERRATA, NUMERO, TEXTO, tipo
from minicuadrados.datos.opciones import Opciones
from minicuadrados.datos.origen import Aviso, Duda, Origen, Remedio, avisar
from minicuadrados.errores import ErrorDeDatos

Variables = tuple[pd.Series | pd.DataFrame, pd.Series]
_UNIDADES_DE_TIEMPO = {"s": 1, "min": 60, "h": 3600, "días": 86_400, "años": 365.25 * 86_400}
_ES_FECHA = re.compile(r"(?i)(?:fecha|date)\b")
_CODIGOS_DE_FALTANTE = (-99.99, -999, -999.9, -999.99, -9999, -99999)


def columnas(tabla: pd.DataFrame, x: Any, y: Any, *, tiempo: str | None = None) -> Variables:
    """Las columnas x e y, numéricas y sin huecos, listas para `ajustar`.

    Se piden por nombre (no importan mayúsculas, acentos ni unidades) o por posición, desde 0;
    x puede ser una lista. Las fechas pasan a años decimales, y las horas, a segundos, salvo que
    `tiempo` sea "s", "min", "h", "días" o "años".

    >>> tabla = pd.DataFrame({"Año": [2020, 2021, 2022], "Masa (g)": [1.5, None, 2.5]})
    >>> x, y = columnas(tabla, "ano", "masa")
    Se omitió 1 fila incompleta de 3 (índice 1); quedan 2.
    """
    variables = elegir(tabla, x, y, tiempo)
    for aviso in variables[1].attrs["origen"].avisos[len(_origen(tabla).avisos) :]:
        print(aviso)
    return variables


def elegir(tabla: pd.DataFrame, x: Any, y: Any, tiempo: str | None = None) -> Variables:
    """Como `columnas`, sin imprimir: los avisos quedan en `attrs["origen"]`."""
    if not isinstance(tabla, pd.DataFrame):
        raise ErrorDeDatos("El primer argumento debe ser una tabla, como la que da leer(ruta).")
    tiempo = {"d": "días", "dias": "días", "anios": "años"}.get(str(tiempo), tiempo)
    if tiempo not in (None, *_UNIDADES_DE_TIEMPO):
        unidades = ", ".join(f'"{unidad}"' for unidad in _UNIDADES_DE_TIEMPO)
        raise ErrorDeDatos(f"tiempo debe ser una de estas unidades: {unidades}; no {tiempo!r}.")
    varias = isinstance(x, list | tuple | range | pd.Index)
    lugares = [
        posicion_de(tabla, clave) % tabla.shape[1] for clave in ([*x, y] if varias else [x, y])
    ]
    if len(lugares) < 2:
        raise ErrorDeDatos("La lista x está vacía: escribe en ella al menos una columna.")
    if repetidas := [j for j in lugares if lugares.count(j) > 1]:
        nombre = tabla.columns[repetidas[0]]
        raise ErrorDeDatos(
            f"«{nombre}» está pedida dos veces. Elige una columna para cada variable."
        )
    origen, avisos = _origen(tabla), list[Aviso]()
    admiten_texto = lugares[:-1] if varias else []
    series = [
        _variable(tabla.iloc[:, j], j in admiten_texto, tiempo, origen, avisos) for j in lugares
    ]
    completas = np.logical_and.reduce([serie.notna().to_numpy() for serie in series])
    if not completas.any():
        cuentas = ", ".join(f"«{serie.name}» tiene {serie.count()}" for serie in series)
        raise ErrorDeDatos(
            f"Ninguna fila tiene todos los valores ({cuentas}). Elige otras columnas."
        )
    # Bajo una serie más corta que su vecina no falta nada: las filas vacías del final no cuentan.
    con_algo = np.logical_or.reduce([serie.notna().to_numpy() for serie in series])
    total = len(tabla) - int(np.argmax(con_algo[::-1]))
    incompletas = tabla.index[:total][~completas[:total]]
    avisos += _incompletas(incompletas, total, origen) + _totales(tabla, completas)
    filas = filter(None, map(origen.fila, incompletas))
    omitidas = tuple(sorted({*origen.omitidas, *filas}))
    origen = replace(origen, avisos=(*origen.avisos, *avisos), omitidas=omitidas)
    *predictores, respuesta = (serie[completas] for serie in series)
    variables = (pd.concat(predictores, axis=1) if varias else predictores[0]), respuesta
    for variable in variables:
        variable.attrs = {"origen": origen}
        sellar(variable)
    return variables


def _origen(tabla: pd.DataFrame) -> Origen:
    """Si la tabla se volvió a numerar, su índice ya no dice de qué fila del archivo viene."""
    origen: Origen = tabla.attrs.get("origen") or Origen()
    renumerada = len(tabla) != len(origen.filas) and tabla.index.equals(pd.RangeIndex(len(tabla)))
    return replace(origen, filas=()) if renumerada else origen


def _variable(
    serie: pd.Series, admite_texto: bool, tiempo: str | None, origen: Origen, avisos: list[Aviso]
) -> pd.Series:
    serie = serie.rename(etiqueta(serie, f"f({magnitud_y_unidad(str(serie.name))[0]})"))
    if admite_texto and isinstance(serie.dtype, pd.CategoricalDtype):
        return serie
    if serie.dtype.kind not in "biufMm":
        serie = _de_texto(serie, admite_texto, origen, avisos)
    if serie.dtype.kind in "Mm":
        return _de_tiempo(serie, tiempo, avisos)
    if serie.dtype.kind not in "biuf":
        return serie
    if serie.dtype.kind in "iu" and serie.count() and (menor := int(serie.min())) > 2**53:
        avisos.append(avisar("restado", columna=serie.name, origen=menor))
        magnitud, unidad = magnitud_y_unidad(str(serie.name))
        serie = (serie - menor).rename(f"{magnitud} − {menor}" + f" ({unidad})" * bool(unidad))
    serie = serie.astype(float)
    if (infinitos := np.flatnonzero(np.isinf(serie))).size:
        raise _intrusa(serie, infinitos)
    if _ES_FECHA.match(str(serie.name)) and serie.dropna().between(20_000, 70_000).all():
        avisos.append(avisar("serial", columna=serie.name, valor=f"{serie.min():.0f}"))
    for codigo in serie[serie.isin(_CODIGOS_DE_FALTANTE)].unique().tolist():
        valor = int(codigo) if codigo.is_integer() else codigo
        remedio = ("faltante", valor, "significa «sin dato»")
        avisos.append(avisar("codigo", remedio, columna=serie.name, valor=valor))
    return serie


def _de_tiempo(serie: pd.Series, unidad: str | None, avisos: list[Aviso]) -> pd.Series:
    """Las horas cuentan desde 0:00; las fechas, desde la más antigua, salvo en años decimales."""
    magnitud, es_fecha = magnitud_y_unidad(str(serie.name))[0], serie.dtype.kind == "M"
    if es_fecha and unidad in (None, "años"):
        avisos.append(avisar("tiempo", columna=serie.name, unidad="años decimales"))
        return anios_decimales(serie).rename(f"{magnitud} (año)")
    unidad = unidad or "s"
    escrita = {"s": "segundos", "min": "minutos", "h": "horas"}.get(unidad, unidad)
    if es_fecha:
        escrita += f" desde {serie.min()}".removesuffix(" 00:00:00")
        serie = serie - serie.min()
    else:
        revisar_medianoche(serie)
    avisos.append(avisar("tiempo", columna=serie.name, unidad=escrita))
    return (serie.dt.total_seconds() / _UNIDADES_DE_TIEMPO[unidad]).rename(f"{magnitud} ({unidad})")


def _de_texto(
    serie: pd.Series, admite_texto: bool, origen: Origen, avisos: list[Aviso]
) -> pd.Series:
    """Convierte una columna que no viene convertida, o señala la celda que lo impide."""
    celdas = serie.to_numpy(dtype=object, na_value="")
    if sueltas := [i for i, c in enumerate(celdas) if isinstance(c, Palabra)]:
        raise _intrusa(serie, sueltas)
    if dudas := [
        a for a in origen.avisos if a.clase == "ambigua" and a.datos["columna"] == serie.name
    ]:
        raise Duda(dudas[0])
    if all(type(c) is int and abs(c) < 2**63 for c in celdas[celdas != ""]):
        enteros = pd.array([None if c == "" else c for c in celdas], "Int64")
        return pd.Series(enteros, serie.index, name=serie.name)
    escritas = [float(c) if pd.api.types.is_number(c) else str(c) for c in celdas]
    conversion = Conversion(Opciones())
    (valores,) = conversion.convertir([columna_suelta(str(serie.name), escritas)])
    if dudas := [aviso for aviso in conversion.avisos if aviso.clase == "ambigua"]:
        raise Duda(dudas[0])
    if valores.dtype != object:
        avisos += conversion.avisos
        return pd.Series(valores, index=serie.index, name=serie.name)
    sueltas = [i for i, v in enumerate(valores) if isinstance(v, Palabra)]
    textos = [i for i, v in enumerate(valores) if isinstance(v, str) and tipo(v) != NUMERO]
    if admite_texto and not sueltas and not all(ERRATA.match(valores[i]) for i in textos):
        return serie  # categorías
    if not sueltas and not any(ERRATA.match(str(v)) for v in valores):
        raise ErrorDeDatos(
            f"La columna «{serie.name}» es de texto, como «{valores[textos[0]][:60]}». Elige otra "
            f'o, si son grupos que quieres comparar, pídela como x en una lista: ["{serie.name}"].'
        )
    raise _intrusa(serie, sueltas or textos)


def _intrusa(serie: pd.Series, lugares: Any) -> Duda:
    celda, lugar = serie.iloc[lugares[0]], f"índice {serie.index[lugares[0]]} de la tabla"
    clase, remedios = tipo(str(celda)), list[Remedio]()
    if isinstance(celda, Palabra):
        lugar = f"fila {celda.fila} del archivo (celda {celda.celda})"
        if clase == NUMERO and set(celda) & set(".,") and not set(celda) & set("%$€°"):
            remedios.append(("decimal", ".,", "el punto y la coma son decimales los dos"))
        elif clase == TEXTO and not ERRATA.match(celda):
            remedios.append(("faltante", str(celda), "significa «sin dato»"))
        remedios.append(
            ("omitir", [serie.iloc[i].fila for i in lugares[:20]], "no es una medición")
        )
    esperado = "un número" if clase == TEXTO else "un valor válido y escrito como los demás"
    otras = f" Hay {len(lugares)} celdas así." if len(lugares) > 1 else ""
    datos = dict(columna=serie.name, lugar=lugar, texto=str(celda)[:60], esperado=esperado)
    return Duda(avisar("intrusa", *remedios, **datos, otras=otras))


def _incompletas(indices: pd.Index, total: int, origen: Origen) -> list[Aviso]:
    if not (n := len(indices)):
        return []
    filas, s = list(map(origen.fila, indices[:5])), "s" * (n > 1)
    lista = ", ".join(map(str, filas if all(filas) else indices[:5])) + "…" * (n > 5)
    lugares = f"fila{s} {lista} del archivo" if all(filas) else f"índice{s} {lista}"
    return [avisar(f"incompleta{s}", cuantas=n, total=total, lugares=lugares, quedan=total - n)]


def _totales(tabla: pd.DataFrame, completas: Any) -> list[Aviso]:
    """Un «Total» que encabeza a sus partes es una categoría más para `leer`, pero se avisa."""
    avisos = []
    for nombre, serie in tabla.items():
        usadas = serie[completas].dropna() if serie.dtype.kind == "O" else serie[:0]
        etiquetas = [e for e in usadas.unique() if isinstance(e, str)]
        totales = list(filter(TOTAL.match, etiquetas))
        if 0 < len(totales) < len(etiquetas) and len(usadas) == completas.sum():
            avisos.append(avisar("totales", texto=totales[0], columna=nombre))
    return avisos
