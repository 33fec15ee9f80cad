"""Una fila de notas.csv, donde escriben el programa y el docente.

La columna `control` guarda lo que puso el programa: la llave de la fila, el largo y la firma de
sus observaciones, su nota y sus puntos. Una celda que dice otra cosa la escribió el docente, y se
respeta hasta que la vacíe.
"""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from decimal import ROUND_HALF_UP, Decimal

from minicuadrados.aula.archivos import decimal_de, firma, sin_formulas
from minicuadrados.aula.calificacion.notas import Nota

TITULOS = ["archivo", "alumno", "nota", "tarea", "observaciones"]
TITULOS += ["nombre", "grupo", "estado", "comentario", "control"]
CONTROL = re.compile(r"(k[0-9a-f]{12})/(\d+)/([0-9a-f]+)/([\d./]*)")
DE_PUNTOS = re.compile(r"p\d+")
PENDIENTE, SIN_ENTREGA = "pendiente", "sin entrega"
_POR_PUNTUAR = "Abierta, por puntuar."
_OTRO_ARCHIVO = "Cambió el archivo entregado: revisa si aún vale lo que pusiste a mano."
_SIGUE_LA_ANTERIOR = "Sigue con su nota anterior, porque esta entrega no se pudo leer entera."


class Fila(dict[str, str]):
    """Las celdas, por su título; y la `nota` de la que salen, vacía si el programa no la conoce.

    `puestos` son los números que escribió el programa: ninguno, en una fila del docente o de la
    versión 0.1.0. `a_mano` son las columnas de números que escribió el docente.
    """

    def __init__(self, celdas: Iterable[tuple[str, str]] = ()) -> None:
        super().__init__(celdas)
        self.nota, self.puestos = Nota(), dict[str, str]()
        self.llave = Nota(self.texto("tarea"), self.texto("alumno"), self.texto("archivo")).llave
        self._tecleado = self["observaciones"].strip()
        if control := CONTROL.fullmatch(self["control"].strip()):
            self.llave, largo, suya, numeros = control.groups()
            self.puestos = {f"p{i}" if i else "nota": n for i, n in enumerate(numeros.split("/"))}
            self._tecleado = _sin_lo_firmado(self._tecleado, int(largo), suya)
        self.a_mano = self.distintas(self.puestos)

    def __missing__(self, titulo: str) -> str:
        return ""

    def texto(self, titulo: str) -> str:
        """Lo que dice una celda, sin la comilla que le impide ser una fórmula."""
        return self[titulo].strip().removeprefix("'")

    def distintas(self, puestos: Mapping[str, str]) -> set[str]:
        """Las columnas de la nota y de los puntos que tienen algo, y no es lo de `puestos`."""
        llenas = (c for c in self if (c == "nota" or DE_PUNTOS.fullmatch(c)) and self[c].strip())
        numeros = {columna: decimal_de(self[columna]) for columna in llenas}
        return {c for c, n in numeros.items() if n is None or n != decimal_de(puestos.get(c, ""))}

    @property
    def conocida(self) -> bool:
        return bool(self.nota.alumno or self.nota.archivo)

    @property
    def editada(self) -> bool:
        """Si el docente escribió algo en ella."""
        suyas = ["comentario", *(self.keys() - {*TITULOS, *self.puestos})]
        return bool(self.a_mano or self._tecleado or any(self[columna] for columna in suyas))

    @property
    def alumno(self) -> str:
        """De quién es; si el programa no lo supo, de quien haya escrito el docente."""
        return self.nota.alumno or self.texto("alumno")

    @property
    def definitiva(self) -> Decimal | None:
        """La nota, si ya no falta nada por decidir."""
        provisional = self["estado"] == PENDIENTE and "nota" not in self.a_mano
        return None if provisional else decimal_de(self["nota"], 100)

    def recibir(self, nueva: Nota, revisada: bool) -> None:
        """Se queda con la nota que valga. `revisada` dice si su archivo venía en este lote."""
        vieja = self.nota
        if not nueva.archivo:  # Faltar en este lote no borra una entrega anterior.
            entrego = vieja.archivo if self.conocida else self.puestos and self["archivo"]
            if not entrego or (revisada and vieja.firma):  # Su cuaderno resultó ser de otro.
                self.nota = nueva
        elif not vieja.archivo:
            self.nota = nueva
        elif vieja.firma == nueva.firma and len(vieja.resultados) == len(nueva.resultados):
            pares = zip(vieja.resultados, nueva.resultados, strict=True)  # Lo ya ejecutado sigue.
            mejores = [v if n.estado == PENDIENTE and v.puntos is not None else n for v, n in pares]
            self.nota = replace(nueva, resultados=mejores)
        elif vieja.resultados and not revisada and (causa := _por_que_no_sustituye(nueva, vieja)):
            reparo = f"No cuenta «{nueva.archivo}». {causa}"
            vieja.reparos += [reparo] * (reparo not in vieja.reparos)
        else:
            self.nota = replace(nueva, reparos=nueva.reparos + [_OTRO_ARCHIVO] * bool(self.a_mano))

    def actualizar(self, coma: bool) -> None:
        """Escribe los puntos, la nota que suman, el estado, las observaciones y el control."""
        nota, columnas = self.nota, self.nota.columnas
        puestos = dict.fromkeys(["nota", *self.puestos, *columnas], "")
        self.a_mano &= set(puestos)
        puestos |= {c: f"{r.puntos:g}" for c, r in columnas.items() if r.puntos is not None}
        for columna in puestos.keys() - self.a_mano:
            self[columna] = puestos[columna].replace(".", "," if coma else ".")

        ganados = {c: decimal_de(self[c], r.maximo) for c, r in columnas.items()}
        faltan = {columnas[c].estado for c, puntos in ganados.items() if puntos is None}
        suma = sobre_cien(ganados.values(), sum(r.maximo for r in nota.resultados))
        if "nota" in self.a_mano:
            self["estado"] = "a mano"
        elif not columnas:
            self["estado"] = "sin calificar" if nota.archivo else SIN_ENTREGA
        else:
            self["estado"] = PENDIENTE if faltan else "calificada"
            self["nota"] = puestos["nota"] = suma if faltan <= {"abierta"} else ""
        for columna in ("archivo", "alumno", "tarea"):
            self[columna] = sin_formulas(getattr(nota, columna)) or self[columna]

        dichas = sin_formulas(" ".join(self.reparos() + self._avisos(suma)))
        self["observaciones"] = f"{dichas} {self._tecleado}".strip()
        self.puestos = puestos | dict.fromkeys(self.a_mano, "")
        control = [nota.llave, str(len(dichas)), _firma_de_letras(dichas), *self.puestos.values()]
        self["control"] = "/".join(control)

    def reparos(self) -> list[str]:
        """Lo que el docente aún tiene que mirar."""
        if self["estado"] == "a mano":
            return ["La nota no es un número de 0 a 100."] * (self.definitiva is None)
        if not self["estado"]:
            return [f"{_SIGUE_LA_ANTERIOR} {self.nota.motivo}".strip()] * bool(self.nota.archivo)
        causas: dict[str, list[str]] = {}
        for columna, r in self.nota.columnas.items():
            if self[columna].strip():
                vale = decimal_de(self[columna], r.maximo) is not None
                causa = r.reparo if vale else f"No es un número de 0 a {r.maximo}."
            else:
                causa = _POR_PUNTUAR if r.estado == "abierta" else f"Pendiente. {r.mensaje}"
            causas.setdefault(causa, []).append(columna)
        dichas = [f"{', '.join(cuales)}: {causa}" for causa, cuales in causas.items() if causa]
        return [*filter(None, [self.nota.motivo]), *self.nota.reparos, *dichas]

    def _avisos(self, suma: str) -> list[str]:
        vacias = [r.nombre for r in self.nota.resultados if r.estado == "vacia"]
        avisos = [f"Sin respuesta: {', '.join(vacias)}."] if vacias else []
        if self.a_mano:
            avisos.append(f"A mano: {', '.join(sorted(self.a_mano))}.")
        if "nota" in self.a_mano and self.nota.resultados:
            avisos.append(f"Los puntos suman {suma} de 100.")
        return avisos


def sobre_cien(puntos: Iterable[Decimal | None], total: int) -> str:
    """La nota que suman esos puntos."""
    suma = sum(filter(None, puntos), Decimal(0))
    return str((suma * 100 / (total or 1)).quantize(Decimal(1), ROUND_HALF_UP))


def _por_que_no_sustituye(nueva: Nota, vieja: Nota) -> str:
    if nueva.participante and vieja.participante and nueva.participante != vieja.participante:
        return "Lo subió otra persona."
    if 0 < nueva.momento < vieja.momento:
        return "Se respondió antes que el que ya estaba calificado."
    return nueva.motivo


def _sin_lo_firmado(texto: str, largo: int, suya: str) -> str:
    """Lo que el docente añadió a las observaciones, delante o detrás, o puso en su lugar."""
    if _firma_de_letras(texto[:largo]) == suya:
        return texto[largo:].strip()
    return texto[:-largo].strip() if _firma_de_letras(texto[-largo:]) == suya else texto


def _firma_de_letras(texto: str) -> str:
    """Solo de las que no llevan acento: al guardar, Excel cambia las que no sabe codificar."""
    return firma(re.sub(r"[^a-z]", "", texto))[:6]
