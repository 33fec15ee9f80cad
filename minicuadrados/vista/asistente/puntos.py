"""El paso 3, primera parte: de las columnas elegidas a los puntos de cada serie."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from minicuadrados.ajuste.rotulos import magnitud_y_unidad
from minicuadrados.datos.seleccion import elegir
from minicuadrados.errores import ErrorDeDatos
from minicuadrados.vista.asistente.controles import Eleccion
from minicuadrados.vista.asistente.ejes import CONTEOS, IGUALES, Eje
from minicuadrados.vista.informe.redaccion import en_tramos
from minicuadrados.vista.informe.tablas import como_se_midio
from minicuadrados.vista.series import MAX_SERIES

POR_PAGINA = 100  # Casillas que se ofrecen a la vez.


class Puntos(NamedTuple):
    """Una serie tal como se midió. `columnas` va por papeles: x, y, los demás predictores (0, 1…)
    y, si las hay, sigma y sigma_x."""

    nombre: str
    x: Eje
    y: Eje
    columnas: dict[Any, pd.Series]
    filas: np.ndarray  # Las del archivo.

    def dentro(self, e: Eleccion) -> np.ndarray:
        marcas = (marca.partition(":") for marca in e["fuera"])
        return ~np.isin(self.filas, [int(fila) for fila, _, y in marcas if y == self.y.columna])

    def casillas(self, desde: int) -> Iterator[tuple[Any, Any, Any]]:
        """La fila, la x y la y de una página de puntos."""
        tramo = slice(desde, desde + POR_PAGINA)
        x, y = (como_se_midio(self.columnas[eje].to_numpy()[tramo]) for eje in "xy")
        return zip(self.filas[tramo], x, y, strict=True)

    def supuestos(self, e: Eleccion) -> Iterator[Any]:
        if (filas := self.filas[~self.dentro(e)]).size:
            cuales = ("las filas " if filas.size > 1 else "la fila ") + en_tramos(filas)
            de = f" de «{self.nombre}»" if self.nombre else ""
            motivo = e["motivo"].strip().rstrip(".") or "no se indicó"
            yield f"Fuera del ajuste{de}: {cuales}. Motivo: {motivo}."
        for eje in (self.x, self.y):
            yield from eje.supuestos(str(self.columnas[eje.letra].name))


def en_series(tabla: pd.DataFrame, e: Eleccion) -> list[Puntos]:
    """Una serie, una por cada columna y, o una por cada valor de la columna que agrupa."""
    if e["y2"] and e["grupo"]:
        raise ErrorDeDatos("Elige «Series según» o «Segunda y», pero no las dos.")
    if e["y2"] and e["x2"] and (barras := e["sigma_x"]) not in ("", IGUALES):
        raise ErrorDeDatos(f"«{barras}» son las barras de la primera x, y la segunda es otra.")
    series = [_medidos(tabla, e)]
    if e["y2"]:
        otra = {"x": e["x2"] or e["x"], "y": e["y2"], "sigma": e["sigma2"] or e["sigma"]}
        series.append(_medidos(tabla, e | otra))
        series = [s._replace(nombre=magnitud_y_unidad(s.y.columna)[0]) for s in series]
    if e["grupo"]:
        series = list(_por_grupos(series[0], tabla[e["grupo"]]))
    dados = dict(enumerate(e["nombres"].split(";"))) if len(series) > 1 else {}
    nombres = [dados.get(i, "").strip() or s.nombre for i, s in enumerate(series)]
    if len(set(nombres)) < len(nombres):
        nombres = [f"{nombre} ({i})" for i, nombre in enumerate(nombres, 1)]
    return [s._replace(nombre=nombre) for s, nombre in zip(series, nombres, strict=True)]


def _medidos(tabla: pd.DataFrame, e: Eleccion) -> Puntos:
    x, y = ejes = Eje("x", e), Eje("y", e)
    barras = {eje.sigma: eje.barras for eje in ejes if eje.barras not in ("", IGUALES, CONTEOS)}
    pedidas: dict[Any, str] = dict([("x", x.columna), *enumerate(e["otras_x"]), *barras.items()])
    if not y.columna or len({y.columna, *pedidas.values()}) <= len(pedidas):
        raise ErrorDeDatos("Elige una columna para x y otra para y, sin repetir ninguna.")
    X, Y = elegir(tabla, list(pedidas.values()), y.columna, tiempo=_unidad_de_tiempo(tabla, e))
    columnas = {papel: X.iloc[:, j] for j, papel in enumerate(pedidas)} | {"y": Y}
    admite_categorias = e["modelo"] == "recta" and not (x.clave or x.resta)
    for papel in barras if admite_categorias else [*barras, "x"]:
        if columnas[papel].dtype.kind != "f":
            raise ErrorDeDatos(f"«{pedidas[papel]}» contiene texto, y ahí hacen falta números.")
    if y.barras == CONTEOS and ((Y < 0) | (Y % 1 != 0)).any():
        raise ErrorDeDatos(f"√y solo vale para conteos, y «{Y.name}» no son enteros positivos.")
    for eje in ejes:
        v = columnas[eje.letra]
        if eje.barras in (IGUALES, CONTEOS):
            columnas[eje.sigma] = pd.Series(eje.barra(v), v.index, name=f"σ de {v.name}")
        if eje.resta:
            columnas[eje.letra] = eje.restar(v)
    filas = np.asarray(Y.attrs["origen"].filas)  # Una tabla horizontal no las trae.
    return Puntos("", x, y, columnas, filas[Y.index] if filas.size else Y.index.to_numpy() + 1)


def _unidad_de_tiempo(tabla: pd.DataFrame, e: Eleccion) -> str | None:
    """Para las fechas, la mayor unidad que cabe dos veces en ellas; None son años decimales."""
    fechas = [tabla[c] for c in (e["x"], *e["otras_x"], e["y"]) if tabla[c].dtype.kind == "M"]
    if e["tiempo"] or not fechas:
        return None if e["tiempo"] in ("", "decimales") else e["tiempo"]
    dias = (fechas[0].max() - fechas[0].min()) / pd.Timedelta(days=1)
    return (None, "días", "h", "s")[sum(dias < 2 * unidad for unidad in (365, 1, 1 / 24))]


def _por_grupos(todos: Puntos, columna: pd.Series) -> Iterator[Puntos]:
    grupos = columna.loc[todos.columnas["y"].index]
    if grupos.isna().any():
        raise ErrorDeDatos(
            f"«{columna.name}» está vacía en la fila {todos.filas[grupos.isna()][0]}: no se sabe "
            "de qué serie es. Complétala, o anota la fila en «Filas fuera»."
        )
    codigos, niveles = pd.factorize(grupos)
    if not 2 <= len(niveles) <= MAX_SERIES:
        raise ErrorDeDatos(
            f"«{columna.name}» tiene {len(niveles)} valores distintos, y hacen falta de 2 a "
            f"{MAX_SERIES}. En «Series según» va la columna que dice de qué serie es cada fila."
        )
    for i, nivel in enumerate(niveles):
        nombre = nivel if isinstance(nivel, str) else f"{columna.name} = {nivel}".removesuffix(".0")
        columnas = {papel: v[codigos == i] for papel, v in todos.columnas.items()}
        yield Puntos(nombre, todos.x, todos.y, columnas, todos.filas[codigos == i])
