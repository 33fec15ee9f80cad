"""El paso 4: las muestras de una calibración, los límites y las cantidades de las fórmulas."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

import numpy as np

from minicuadrados.ajuste.medida import Medida, como_medida
from minicuadrados.ajuste.resultado import Ajuste
from minicuadrados.ajuste.rotulos import magnitud_y_unidad
from minicuadrados.errores import ErrorDeDatos
from minicuadrados.formato.bloques import Ajeno, Frase
from minicuadrados.formato.numeros import Valor
from minicuadrados.vista.asistente import formula
from minicuadrados.vista.asistente.controles import Eleccion
from minicuadrados.vista.asistente.ejes import CONTEOS, IGUALES
from minicuadrados.vista.asistente.formula import MAX_LARGO, nombre_llano, numero_tecleado
from minicuadrados.vista.asistente.puntos import Puntos
from minicuadrados.vista.informe import unidades
from minicuadrados.vista.informe.documento import Resultado

_MAX_RENGLONES = 30
_RESERVADOS = (*formula.FUNCIONES, "pi", "π")
_NUMERO, _MAS_MENOS = formula.NUMERO_TECLEADO, r"\s*(?:±|\+/?-)\s*"
_UNIDAD = r"[^\W\d].*|[°%].*|1/\D.*"
_DATO = re.compile(rf"([-+−]?{_NUMERO})(?:{_MAS_MENOS}({_NUMERO}))?(?:\s+({_UNIDAD}))?")


class Derivadas:
    """Las de una serie, renglón por renglón: cada uno usa los coeficientes y los anteriores."""

    def __init__(self, puntos: Puntos, ajuste: Ajuste, e: Eleccion) -> None:
        self.puntos, self.ajuste, self.con_limites = puntos, ajuste, e["limites"]
        self.coeficientes = nombres_de_coeficientes(ajuste)
        propias = unidades.unidades_de_coeficientes(ajuste)
        self.unidades = dict(zip(self.coeficientes, propias, strict=True))
        self.medidas: dict[str, Medida] = {}
        self.resultados: list[Resultado] = []
        self.datos: list[str] = []  # Los que se teclearon, para citarlos en el informe.
        if self.con_limites:
            self._limites(e["modelo"])
        _por_renglones(e["lecturas"], self._muestra, "muestra")
        _por_renglones(e["formulas"], self._formula, "resultado")

    @property
    def falta_una_unidad(self) -> bool:
        return any(self.unidades[nombre] is None for nombre in self.medidas)

    def _anotar(self, nombre: str, medida: Medida, unidad: unidades.Unidad | None) -> None:
        if (llano := nombre_llano(nombre)) in (*self.unidades, *_RESERVADOS):
            raise ErrorDeDatos(f"El nombre «{nombre}» ya está en uso. Elige otro.")
        self.medidas[llano], self.unidades[llano] = medida, unidad

    def _limites(self, modelo: str) -> None:
        if modelo != "recta" or self.puntos.x.clave or self.puntos.y.clave:
            raise ErrorDeDatos("Los límites son de una recta sin transformaciones. Desmárcalos.")
        a = self.ajuste
        unidad = magnitud_y_unidad(a.nombres_x[0])[1]
        s = "la desviación residual" if a.sigma is None else "la barra de error junto al blanco"
        for nombre, k, valor in (
            ("Límite de detección", 3.3, a.limite_deteccion),
            ("Límite de cuantificación", 10, a.limite_cuantificacion),
        ):
            como = Frase(Valor(k), f"·s/|pendiente|; s es {s}")
            self.resultados.append(Resultado(nombre, Medida(valor, unidad=unidad), como))

    def _muestra(self, nombre: str, texto: str) -> None:
        """Las lecturas pasan por lo mismo que y; la x despejada deshace su transformación."""
        lecturas, *error = re.split(_MAS_MENOS, texto, maxsplit=1)
        y, a = np.array(formula.numeros_tecleados(lecturas)), self.ajuste
        netas, t = y - self.puntos.y.resta, self.puntos.y.transformacion
        with np.errstate(all="ignore"):
            media, factor = t.f(netas).mean(), abs(t.derivada(netas.mean()))
        if not np.isfinite(media * factor):
            raise ErrorDeDatos(f"No existe «{t.rotulo}» de alguna lectura. Revísalas.")
        sigma = self._error_de_una_lectura(y.mean(), *error)
        x = a.despejar(media, len(y), sigma=sigma and sigma * factor)
        magnitud, unidad = magnitud_y_unidad(columna := str(self.puntos.columnas["x"].name))
        x = a.propagar(lambda _, v: self.puntos.x.transformacion.inversa(v), x, unidad=unidad)
        if self.con_limites and x.valor < a.limite_cuantificacion:
            cual = "detección: se informa «no detectado»"
            if x.valor >= a.limite_deteccion:
                cual = "cuantificación: se detecta, pero su cantidad se conoce mal"
            x = replace(x, notas=(*x.notas, Frase(f"la muestra no llega al límite de {cual}.")))
        self._anotar(nombre, x, unidades.unidad_de_columna(columna, "x"))
        con = f"la media de {len(y)} lecturas, " if len(y) > 1 else "la lectura "
        como = Frase(f"despejar «{magnitud}» con {con}", Valor(y.mean()))
        self.resultados.append(Resultado(nombre, x, como))

    def _error_de_una_lectura(self, y: float, escrito: str = "") -> float | None:
        barras = self.puntos.y.barras
        if escrito and not barras:
            raise ErrorDeDatos("Quita el ±: sin barras de error, lo da la dispersión del ajuste.")
        if escrito:
            return numero_tecleado(escrito)
        if barras not in ("", IGUALES, CONTEOS):
            raise ErrorDeDatos("Con barras de error hace falta el de una lectura: 0.41 ± 0.01.")
        return self.puntos.y.barra(y) if barras else None

    def _formula(self, rotulo: str, texto: str) -> None:
        nombre, escrita = magnitud_y_unidad(rotulo)
        if (dato := _DATO.fullmatch(texto)) and (dato[2] or self._es_unidad(dato[3] or "", nombre)):
            medida = como_medida((numero_tecleado(dato[1]), numero_tecleado(dato[2] or "0")))
            unidad = dato[3] or escrita
            self._anotar(nombre, medida, unidades.unidad(unidad) if unidad else None)
            cita = f"{nombre} = {re.sub(_MAS_MENOS, ' ± ', texto)} {escrita}".rstrip()
            exacto = "" if medida.error else ", que se tomó como exacto"
            self.datos.append(f"Dato ajeno al ajuste: {cita}{exacto}.")
            return
        arbol = formula.analizar(texto, list(self.unidades))
        usadas = sorted(arbol.nombres() & set(self.medidas))
        nombres = [*self.coeficientes, *usadas]
        medida = self.ajuste.propagar(
            lambda a, *otras: arbol.valor(dict(zip(nombres, [*a, *otras], strict=False))),
            *([self.medidas[n] for n in usadas] or [Medida(0)]),  # Puede ser una constante.
        )
        deducida = arbol.unidad(self.unidades)
        deducida = deducida if deducida and deducida.conocida else None
        final = unidades.unidad(escrita) if escrita else deducida  # Manda la escrita, con aviso.
        if final and deducida and deducida.factores and not deducida.equivale(final):
            nota = Frase(
                *("por las unidades de los datos sale en ", Ajeno(deducida), ". Se rotuló en "),
                *(Ajeno(escrita), " sin convertirla: comprueba que sean la misma unidad."),
            )
            medida = replace(medida, notas=(*medida.notas, nota))
        medida = replace(medida, unidad=escrita or str(deducida or ""))
        self._anotar(nombre, medida, final)
        self.resultados.append(Resultado(nombre, medida, formula.de_imprenta(texto)))

    def _es_unidad(self, resto: str, nombre: str) -> bool:
        """Lo que sigue a un número: en «2 kg» es su unidad, y en «2 a1», un factor."""
        primero = nombre_llano(re.split(r"\W", resto)[0])
        if primero in _RESERVADOS or re.fullmatch(r"[ap]\d+", primero):
            return False
        if primero in self.unidades:
            raise ErrorDeDatos(
                f"«{primero}» puede ser una unidad o una cantidad. Si multiplica, ponle un *; si "
                f"es la unidad, va junto al nombre: {nombre} ({resto}) = …"
            )
        return True


def nombres_de_coeficientes(ajuste: Ajuste) -> list[str]:
    return [nombre_llano(simbolo.escribir()) for simbolo in ajuste.simbolos]


def de_todas(series: Sequence[Derivadas]) -> Iterator[Resultado]:
    """Lo que vale igual en todas las series sale una vez; lo demás, con el nombre de cada una."""
    for homologos in zip(*(serie.resultados for serie in series), strict=True):
        if len({(r.medida.valor, r.medida.error) for r in homologos}) == 1:
            yield homologos[0]
        else:
            for r, serie in zip(homologos, series, strict=True):
                yield r._replace(nombre=f"{r.nombre} ({serie.puntos.nombre})")


def _por_renglones(texto: str, calcular: Callable[[str, str], None], sin_nombre: str) -> None:
    """Le pasa a `calcular` lo que va antes y después del «=» de cada renglón."""
    lineas = [linea for linea in texto.splitlines() if linea.strip()]
    if len(lineas) > _MAX_RENGLONES or any(len(linea) > MAX_LARGO for linea in lineas):
        raise ErrorDeDatos(
            f"Caben {_MAX_RENGLONES} renglones de {MAX_LARGO} caracteres. Recórtalo."
        )
    for i, linea in enumerate(lineas, 1):
        nombre, _, cuenta = map(str.strip, linea.rpartition("="))
        try:
            calcular(nombre or f"{sin_nombre}{i}", cuenta)
        except ErrorDeDatos as error:
            raise ErrorDeDatos(f"En «{cuenta}»: {error}") from error
