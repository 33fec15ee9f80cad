"""Fechas y horas convertidas en números que se puedan ajustar."""

from typing import Any

import numpy as np
import pandas as pd

from minicuadrados.datos.columna import columna_suelta
from minicuadrados.datos.conversion import Palabra
from minicuadrados.datos.formas import FECHA, HORA
from minicuadrados.datos.momentos import leer_momentos
from minicuadrados.datos.opciones import Opciones
from minicuadrados.errores import ErrorDeDatos


def anios_decimales(fechas: Any) -> pd.Series:
    """Cada fecha como año con decimales: el año más la fracción que ha transcurrido de él.

    Si todas son primeros de mes, como los periodos aaaa/mm, cada mes vale un doceavo.

    >>> anios_decimales(["2021/01", "2021/07"]).tolist()
    [2021.0, 2021.5]
    """
    serie = _como_fechas(fechas)
    if serie.dtype.kind == "m":
        raise ErrorDeDatos("Una hora sin fecha no tiene año. Usa dias_transcurridos(horas) * 24.")
    t = serie.dt.tz_localize(None).to_numpy()
    anio, mes = t.astype("datetime64[Y]"), t.astype("datetime64[M]")
    if ((t == mes) | np.isnat(t)).all():
        fraccion = (mes - anio) / np.timedelta64(12, "M")
    else:
        fraccion = (t - anio) / ((anio + np.timedelta64(1, "Y")).astype(t.dtype) - anio)
    return (serie.dt.year + fraccion).astype(float).rename(serie.name)


def dias_transcurridos(fechas: Any, desde: Any = None) -> pd.Series:
    """Los días, con decimales, desde la fecha más antigua o desde la que indiques.

    >>> dias_transcurridos(["28/02/2024", "01/03/2024 12:00"]).tolist()
    [0.0, 2.5]
    """
    serie = _como_fechas(fechas)
    origen = serie.min() if desde is None else _como_fechas(desde).iloc[0]
    if serie.dtype.kind == "m":
        revisar_medianoche(serie)
    try:
        return (serie - origen) / pd.Timedelta(days=1)
    except TypeError:
        raise ErrorDeDatos(
            f"«{desde}» no se puede restar de {serie.iloc[0]}: escribe `desde` del mismo modo."
        ) from None


def revisar_medianoche(horas: pd.Series) -> None:
    """Unas horas que solo retroceden de golpe son de varios días."""
    pasos = horas.dropna().diff() / pd.Timedelta(hours=1)
    if (pasos < -12).any() and not pasos.between(-12, 0, inclusive="left").any():
        raise ErrorDeDatos(
            f"Las horas cruzan la medianoche en la fila {(pasos < -12).idxmax()} de la tabla "
            "y no se sabe de qué día es cada una. Escribe en el archivo la fecha con la hora."
        )


def _como_fechas(fechas: Any) -> pd.Series:
    """Una columna de fechas o de horas, a partir de fechas de cualquier tipo o de sus textos."""
    if np.ndim(fechas) > 1 or not np.size(fechas):
        raise ErrorDeDatos('Se esperaba una columna de fechas, como tabla["Fecha"].')
    serie = pd.Series(fechas)
    if serie.dtype.kind in "Mm":
        return serie
    columna = columna_suelta(str(serie.name or "fechas"), list(map(str, serie)))
    columna.clase = FECHA if FECHA in columna.tipos else HORA
    valores, _ = leer_momentos(columna, Opciones())
    for i in np.flatnonzero(np.isnat(valores) | [isinstance(v, Palabra) for v in serie]):
        if columna.escritas[i]:
            raise ErrorDeDatos(
                f"«{serie.iloc[i]}», en la fila {serie.index[i]} de la tabla, no es una fecha. "
                "Escríbela como 31/01/2024, 2024-01-31 o 2024/01."
            )
    return pd.Series(valores, index=serie.index, name=serie.name)
