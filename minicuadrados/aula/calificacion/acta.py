"""Las notas acumuladas de una tarea: notas.csv y, a su lado, el detalle de cada entrega."""

import json
from collections.abc import Sequence
from dataclasses import asdict, replace
from functools import cache
from pathlib import Path

from minicuadrados.aula.alumnos import Alumno, Lista
from minicuadrados.aula.archivos import como_csv, leer_csv, sin_formulas
from minicuadrados.aula.calificacion.antiguas import heredar, leer_comentarios
from minicuadrados.aula.calificacion.entregas import Entrega
from minicuadrados.aula.calificacion.fila import CONTROL, DE_PUNTOS, TITULOS, Fila
from minicuadrados.aula.calificacion.notas import Nota
from minicuadrados.aula.calificacion.puntos import Puntaje
from minicuadrados.aula.moodle import remitente_de
from minicuadrados.errores import ErrorDeDatos


class Acta:
    """Lo que haya en esa ruta, con las filas y las columnas que añadió el docente.

    `otros` son los archivos que no son de nadie ni son cuadernos; `firmas`, las de lo que el
    programa escribió junto a la tabla, para distinguirlo de lo que edite el docente.
    """

    def __init__(self, ruta: Path) -> None:
        self.ruta, self.separador, self.lista = ruta, ";", Lista()
        self.columnas: list[str] = []
        self.filas: dict[str, Fila] = {}
        self.otros: list[str] = []
        self.firmas: dict[str, str] = {}
        if ruta.is_file() and ruta.stat().st_size:
            self._leer_tabla()
        if (detalle := self.junto("detalle.json")).is_file():
            self._leer_detalle(detalle)

    def junto(self, sufijo: str) -> Path:
        """Uno de los archivos que acompañan a la tabla."""
        return self.ruta.with_name(f"{self.ruta.stem}_{sufijo}")

    def archivos(self) -> list[Path]:
        """Los que ya escribió el programa."""
        derivados = [self.ruta.parent / nombre for nombre in self.firmas]
        return [self.ruta, self.junto("detalle.json"), self.junto("anteriores"), *derivados]

    @property
    def existia(self) -> bool:
        """Si en la ruta había una tabla de notas."""
        return bool(self.columnas)

    @property
    def tarea(self) -> str:
        """La tarea de las filas que ya hay, si es una sola."""
        tareas = {fila.texto("tarea") for fila in self.filas.values()} - {""}
        return tareas.pop() if len(tareas) == 1 else ""

    def por_participante(self) -> dict[str, list[Fila]]:
        """Las filas de cada número de Moodle: puede tener dos, si el docente le atribuyó otra."""
        numeros = {alumno.id: alumno.participante for alumno in self.lista.alumnos}
        filas: dict[str, list[Fila]] = {}
        for fila in self.filas.values():
            if numero := numeros.get(fila.alumno) or fila.nota.participante:
                filas.setdefault(numero, []).append(fila)
        return filas

    def sumar(self, nuevas: Sequence[Nota], entregas: Sequence[Entrega]) -> None:
        """Añade y actualiza. Una nota solo se pierde si su archivo resulta no valer."""
        vistos = set(map(_envio, entregas))
        revisadas = {llave for llave, fila in self.filas.items() if _envio(fila.nota) in vistos}
        for llave in revisadas - {nota.llave for nota in nuevas}:
            fila = self.filas[llave]
            fila.nota = replace(fila.nota, resultados=[], motivo="Su archivo pasó a otra fila.")
            if not fila.editada:
                del self.filas[llave]
        antiguas = {
            (fila.texto("tarea"), fila.texto(columna)): llave
            for llave, fila in self.filas.items()
            for columna in ("archivo", "alumno")
            if fila.texto(columna) and not fila.puestos
        }
        for nota in nuevas:
            if nota.llave not in self.filas:
                self.filas[nota.llave] = self._estrenar(nota, antiguas)
            self.filas[nota.llave].recibir(nota, nota.llave in revisadas)
        usados = {nota.archivo for nota in nuevas}
        sueltos = [e.archivo for e in entregas if not e.cuaderno and not e.problema]
        self.otros = [a for a in dict.fromkeys(self.otros + sueltos) if a not in usados]
        self.refrescar()

    def _estrenar(self, nota: Nota, antiguas: dict[tuple[str, str], str]) -> Fila:
        """Una fila nueva, o la de la versión 0.1.0 cuyo identificador estropeó Excel."""
        sin_ceros = nota.alumno.lstrip("0") if nota.alumno.isdigit() else ""
        llave = antiguas.get((nota.tarea, nota.archivo)) or antiguas.get((nota.tarea, sin_ceros))
        libre = llave in self.filas and not self.filas[llave].conocida
        fila = self.filas.pop(llave) if llave and libre else Fila()
        fila["alumno"] = sin_formulas(nota.alumno)
        return fila

    def refrescar(self) -> None:
        """Rehace cada fila con su nota y con lo que el docente haya escrito desde la última vez."""
        alumnos = {alumno.id: alumno for alumno in self.lista.alumnos}
        comentarios = cache(lambda: leer_comentarios(self.junto("comentarios")))
        for fila in self.filas.values():
            if not fila.conocida:
                continue
            if alumno := alumnos.get(fila.nota.alumno):
                fila["nombre"] = fila["nombre"] or sin_formulas(alumno.nombre)
                fila["grupo"] = fila["grupo"] or sin_formulas(alumno.grupo)
            if not fila.puestos:  # Una nota de la versión 0.1.0 vale hasta que haya otra completa.
                if fila["nota"].strip() and (not fila.nota.resultados or fila.nota.sin_leer):
                    continue
                fila.a_mano = heredar(fila, comentarios())
            fila.actualizar(coma=self.separador == ";")

    def tabla(self) -> str:
        """El texto del CSV."""
        columnas = self.columnas + [titulo for titulo in TITULOS if titulo not in self.columnas]
        nuevas = {c for fila in self.filas.values() for c in fila} - set(columnas)
        lugar = columnas.index("tarea")
        columnas[lugar:lugar] = sorted(nuevas, key=lambda columna: int(columna.removeprefix("p")))
        celdas = ([fila[columna] for columna in columnas] for fila in self.filas.values())
        return como_csv([[c.partition("\0")[0] for c in columnas], *celdas], self.separador)

    def _leer_tabla(self) -> None:
        filas, separador = leer_csv(self.ruta)
        titulos = [_titulo(celda) for encabezado in filas[:1] for celda in encabezado]
        if not {"alumno", "nota", "tarea"} <= set(titulos):
            if any({"alumno", "nota"} <= set(f) or CONTROL.search("".join(f)) for f in filas[1:]):
                raise ErrorDeDatos(
                    f"La primera fila de «{self.ruta}» debe ser su encabezado, con «alumno», "
                    "«nota» y «tarea». Quita lo que haya encima, o devuelve su nombre a "
                    "esas columnas."
                )
            return
        titulos += [""] * (max(map(len, filas)) - len(titulos))
        # Una columna sin título, o con uno repetido, se distingue por su posición.
        for j, titulo in enumerate(titulos):
            self.columnas.append(f"{titulo}\0{j}" if titulo in ["", *self.columnas] else titulo)
        self.separador = separador
        for i, celdas in enumerate(filas[1:], start=2):
            fila = Fila(zip(self.columnas, celdas, strict=False))
            sospechosa = celdas[0].count(separador) > 3 or CONTROL.search("".join(celdas))
            if sospechosa and not fila.puestos:
                raise ErrorDeDatos(
                    f"La fila {i} de «{self.ruta}» está descuadrada, como al guardarla con otro "
                    "separador. Arréglala, o recupérala de la carpeta de versiones anteriores."
                )
            if faltan := [columna for columna in fila.puestos if columna not in titulos]:
                raise ErrorDeDatos(
                    f"A «{self.ruta}» le falta la columna «{faltan[0]}», donde pudiste escribir "
                    "puntos. Devuélvele su nombre o, si la borraste, añádela vacía."
                )
            self.filas[f"{fila.llave}-{i}" if fila.llave in self.filas else fila.llave] = fila

    def detalle(self) -> str:
        """El JSON con lo que no cabe en la tabla."""
        notas = [fila.nota for fila in self.filas.values() if fila.conocida]
        datos = {"notas": notas, "lista": asdict(self.lista), "otros": self.otros}
        return json.dumps(datos | {"firmas": self.firmas}, default=vars)

    def _leer_detalle(self, ruta: Path) -> None:
        try:
            datos = json.loads(ruta.read_bytes())
            self.firmas = datos["firmas"]
            if not self.existia:
                return
            for campos in datos["notas"]:
                nota = Nota(**campos)
                nota.resultados = [Puntaje(**r) for r in campos["resultados"]]
                if nota.llave in self.filas:
                    self.filas[nota.llave].nota = nota
            self.otros = datos["otros"]
            if lista := datos["lista"]:
                self.lista = Lista(**lista | {"alumnos": [Alumno(**a) for a in lista["alumnos"]]})
        except (ValueError, KeyError, TypeError) as error:
            raise ErrorDeDatos(
                f"«{ruta}» está dañado. Bórralo y califica de nuevo las entregas."
            ) from error


def _titulo(celda: str) -> str:
    """En los títulos del programa no cuentan los espacios ni las mayúsculas."""
    titulo = celda.strip().lower()
    return titulo if titulo in TITULOS or DE_PUNTOS.fullmatch(titulo) else celda


def _envio(entrega: Entrega | Nota) -> tuple[str, str]:
    """Es el mismo aunque el zip de Moodle se descargue otra vez o se descomprima."""
    return remitente_de(entrega.archivo).participante or entrega.archivo, entrega.firma
