"""De las celdas de una columna a sus números, sus fechas, sus horas o sus textos."""

from dataclasses import dataclass, field

import numpy as np

from minicuadrados.datos.cifras import Vector, enteros_de
from minicuadrados.datos.columna import Columna
from minicuadrados.datos.formas import NUMERO, TEXTO
from minicuadrados.datos.momentos import leer_momentos
from minicuadrados.datos.opciones import Opciones
from minicuadrados.datos.origen import Aviso, Duda, avisar

_HABITUAL = {",": ".", ";": ","}  # el decimal que acompaña a cada separador de columnas
_SALTO = 1000**0.5  # a partir de aquí, un valor se parece más a mil veces su vecino que a este


class Palabra(str):
    """Un texto perdido en una columna de valores, con su lugar en el archivo."""

    fila: int
    celda: str


@dataclass
class Conversion:
    """Convierte las columnas juntas, porque unas aclaran el separador decimal de otras."""

    opciones: Opciones
    avisos: list[Aviso] = field(default_factory=list)
    probados: set[str] = field(default_factory=set)  # los decimales que usa el archivo
    supuestos: set[str] = field(default_factory=set)  # los dados a celdas como 1.200

    def convertir(self, columnas: list[Columna]) -> list[Vector]:
        """Los valores de cada columna."""
        self.probados = {marca for c in columnas if c.clase == NUMERO for marca in c.pruebas}
        return [self._valores(columna) for columna in columnas]

    def _valores(self, c: Columna) -> Vector:
        if c.clase == TEXTO:
            return c.textos()
        if c.clase == NUMERO:
            enteros = _enteros_largos(c)
            return _con_palabras(c, self._numeros(c)) if enteros is None else enteros
        try:
            valores, avisos = leer_momentos(c, self.opciones)
        except Duda as duda:  # solo impide el ajuste si se pide esta columna
            self.avisos.append(duda.aviso)
            return c.textos()
        if 2 * np.count_nonzero(np.isnat(valores) & c.escritas) > np.count_nonzero(c.escritas):
            return c.textos()  # solo parecían fechas: 2019-20
        self.avisos += avisos
        return _con_palabras(c, valores)

    def _numeros(self, c: Columna) -> Vector:
        valores = c.numeros(self._decimal(c))
        simbolos = c.contar(lambda e: e.simbolo)
        if any(simbolos):
            simbolo = simbolos.most_common(1)[0][0]
            admitidos = (simbolo, "") if simbolo in ("$", "€", "£") else (simbolo,)  # 5 % no es 5
            valores = np.where(c.donde(lambda e: e.simbolo in admitidos), valores, np.nan)
            self.avisos += [avisar("simbolo", columna=c.nombre, simbolo=simbolo)] * bool(simbolo)
        return valores

    def _decimal(self, c: Columna) -> str:
        """Lo dice la opción, la columna o el resto del archivo, si las vecinas no lo desmienten."""
        pedido, marcas = self.opciones.decimal, {e.marca for e in c.formas.values() if e.dudosa}
        if pedido and (marcas or len(c.pruebas) != 1 or pedido == ".,"):
            return pedido
        if not marcas:
            return c.decimal_probable
        habitual = marcas if marcas == {_HABITUAL.get(c.rejilla.separador)} else set()
        candidatos = {c.decimal_probable} if c.pruebas else self.probados or habitual
        primera = int(np.argmax(c.donde(lambda e: e.dudosa)))
        if len(candidatos) != 1 or ("'" in marcas - candidatos and not c.pruebas):
            raise Duda(_ambigua(c, primera))
        (decimal,) = candidatos
        if (k := _desmentida(c, decimal)) is not None:
            raise Duda(_ambigua(c, k))
        if not c.pruebas:
            self._suponer(c, primera, decimal)
        return decimal

    def _suponer(self, c: Columna, k: int, decimal: str) -> None:
        """Unos miles, o una coma decimal que nada prueba, se avisan una vez."""
        self.supuestos.add(decimal)
        sorprende = c.formas[c.codigos[k]].marca != decimal or (
            decimal == "," and not self.probados
        )
        if sorprende and all(aviso.clase != "supuesto" for aviso in self.avisos):
            duda, valor = _ambigua(c, k), f"{c.numeros(decimal)[k]:g}"
            otra = [remedio for remedio in duda.remedios if remedio[2] != f"vale {valor}"]
            self.avisos.append(avisar("supuesto", *otra, valor=valor, **duda.datos))


def _desmentida(c: Columna, decimal: str) -> int | None:
    """Una celda dudosa que con la otra lectura se parecería mucho más a sus vecinas."""
    de_miles = c.donde(lambda e: e.dudosa and e.marca != decimal)
    if c.pruebas and not de_miles.any():
        return None
    dudosas = de_miles if de_miles.any() else c.donde(lambda e: e.dudosa)
    tamanos = np.abs(c.numeros(decimal))
    vecinas = tamanos[~dudosas & (tamanos > 0)]
    if not len(vecinas) or np.isnan(tamanos[dudosas]).all():
        return None
    k = int(np.flatnonzero(dudosas)[np.nanargmin(tamanos[dudosas])])
    if de_miles.any():  # 1.269 entre 1,099 y 1,419
        pocas = len(vecinas) < 3 and tamanos[k] < 500 * vecinas.min()
        return None if pocas or tamanos[k] < _SALTO * vecinas.max() else k
    return k if vecinas.max() > _SALTO * tamanos[k] else None  # 1.234 tras 987


def _ambigua(c: Columna, k: int) -> Aviso:
    """Las dos lecturas de la celda k, y la opción que pide cada una."""
    marca = c.formas[c.codigos[k]].marca
    otra = "," if marca == "." else "."
    mezcla = marca != "'" and any(e.marca == otra for e in c.formas.values())
    lecturas = {d: f"{c.numeros(d)[k]:g}" for d in (otra, ".," if mezcla else marca)}
    remedios = (("decimal", d, f"vale {valor}") for d, valor in lecturas.items())
    return avisar("ambigua", *remedios, lecturas=" o ".join(lecturas.values()), **c.lugar(k))


def _con_palabras(c: Columna, valores: Vector) -> Vector:
    """Lo que no se pudo convertir se conserva como `Palabra`, nunca como NaN."""
    sueltas = np.flatnonzero(np.isnan(valores) & c.escritas).tolist()
    valores = valores.astype(object) if sueltas else valores
    for k in sueltas:
        lugar = c.lugar(k)
        valores[k] = palabra = Palabra(lugar["texto"])
        palabra.celda = lugar["celda"]
        palabra.fila = int(palabra.celda.lstrip("ABCDEFGHIJKLMNOPQRSTUVWXYZ"))
    return valores


def _enteros_largos(c: Columna) -> Vector | None:
    """Las marcas de tiempo de 16 a 19 cifras no caben en un float, pero sí en un entero."""
    formas = [c.rejilla.formas[codigo] for codigo in c.formas]
    son_largos = all(forma.isdigit() and 16 <= len(forma) <= 19 for forma in formas)
    if not formas or not son_largos or (c.escritas & (c.tipos != NUMERO)).any():
        return None
    enteros = np.zeros(len(c.filas), np.uint64)
    for _, lugares, cifras in c.por_formas(c.escritas):
        enteros[lugares] = enteros_de(cifras)
    if enteros.max() >= 2**63:
        return None
    enteros = enteros.view(np.int64)
    return enteros if c.escritas.all() else np.where(c.escritas, enteros.astype(object), np.nan)
