"""Del archivo al informe, paso a paso. Cada cambio borra y rehace los pasos que siguen, así que
nunca se muestra ni se guarda un resultado viejo."""

import copy
import re
from contextlib import suppress
from pathlib import Path
from typing import Any

from minicuadrados.ajuste.rotulos import magnitud_y_unidad
from minicuadrados.datos.escritura import guardar
from minicuadrados.datos.lectura import hojas, vista_previa
from minicuadrados.errores import ErrorDeDatos
from minicuadrados.formato.texto import enumerar
from minicuadrados.vista.asistente import controles, lectura
from minicuadrados.vista.asistente.ajuste import ajustar_puntos
from minicuadrados.vista.asistente.controles import CONTROLES, Eleccion, iniciales
from minicuadrados.vista.asistente.derivadas import Derivadas, de_todas
from minicuadrados.vista.asistente.puntos import POR_PAGINA, Puntos, en_series
from minicuadrados.vista.informe import escribir_fecha, redaccion
from minicuadrados.vista.informe.documento import Portada, Resultado, Serie
from minicuadrados.vista.informe.figuras import dibujar
from minicuadrados.vista.informe.salidas import SALIDAS, fragmento

_PASOS = ("leer", "ajustar", "derivar")


class Sesion:
    """Lo elegido y lo que sale de ello. Un paso que falla deja su causa en `errores`."""

    def __init__(self, inicial: Path) -> None:
        self.eleccion: Eleccion = iniciales(CONTROLES) | {"fecha": escribir_fecha()}
        self.errores: dict[str, Exception] = {}
        self.cercanos = lectura.cercanos(inicial)
        self.columnas: list[str] = []
        self.hubo_informe = False
        self.error_al_guardar: Exception | None = None
        self.abrir(lectura.Archivo(inicial.name, inicial), archivo=inicial.name)

    def copia(self) -> "Sesion":
        otra = copy.copy(self)
        otra.eleccion, otra.errores = dict(self.eleccion), dict(self.errores)
        return otra

    def abrir(self, archivo: lectura.Archivo, /, **elegido: str) -> None:
        """Si tiene las mismas columnas que el anterior, siguen el modelo y las fórmulas."""
        self.archivo, self._es_nuevo = archivo, True
        self._olvidar_lectura()
        self.eleccion |= iniciales(controles.DE_ARCHIVO) | {"motivo": ""} | elegido
        self._rehacer("leer")

    def _olvidar_lectura(self) -> None:
        """Lo que valía para un archivo, o para una hoja, falsearía la siguiente."""
        self.eleccion |= iniciales(controles.DE_LECTURA) | {"tiempo": "", "fuera": ()}

    def elegir(self, cambios: Eleccion) -> None:
        """Aplica los cambios en el orden de los pasos, porque cada uno llena los menús del otro."""
        if ajenos := [f"«{nombre}»" for nombre in cambios if nombre not in CONTROLES]:
            hay = ", ".join(CONTROLES)
            raise ErrorDeDatos(f"No hay un control {enumerar(ajenos)}. Hay: {hay}.")
        fuente = self._validos(cambios, controles.DE_ARCHIVO)
        if nombre := fuente.get("archivo"):
            self.abrir(lectura.Archivo(Path(nombre).name, self.cercanos[nombre]), archivo=nombre)
        elif "pegado" in self._nuevos(fuente) and fuente["pegado"].strip():
            self.abrir(lectura.Archivo("", fuente["pegado"].encode("utf-8", "replace")))
        self.eleccion["pegado"] = fuente.get("pegado", self.eleccion["pegado"])

        valores = self._validos(cambios, controles.DE_LECTURA)
        if nuevos := self._nuevos(valores):
            if "hoja" in nuevos:
                self._olvidar_lectura()
            self.eleccion |= valores
            self._rehacer("leer")

        demas = controles.DE_MODELO | controles.DE_RESULTADOS | controles.DE_INFORME
        valores = self._validos(cambios, demas)
        if nuevos := self._nuevos(valores):
            self.eleccion |= valores
            self._rehacer("ajustar" if nuevos & {*controles.DE_MODELO, "coma"} else "derivar")

    def _nuevos(self, valores: Eleccion) -> set[str]:
        return {nombre for nombre, valor in valores.items() if valor != self.eleccion[nombre]}

    def _validos(self, cambios: Eleccion, nombres: Any) -> Eleccion:
        return {n: self._valido(n, valor) for n, valor in cambios.items() if n in nombres}

    def _valido(self, nombre: str, valor: Any) -> Any:
        if isinstance(CONTROLES[nombre].inicial, bool):
            return bool(valor)
        if isinstance(CONTROLES[nombre].inicial, tuple):
            lista = [valor] if isinstance(valor, str) else valor
            return tuple(self._opcion(nombre, str(uno)) for uno in lista)
        return self._opcion(nombre, str(valor))

    def _opcion(self, nombre: str, texto: str) -> str:
        """Una columna se puede pedir sin su unidad."""
        if (menu := self.menu(nombre)) is None or texto in menu:
            return texto
        if len(cuales := [c for c in menu if magnitud_y_unidad(c)[0] == texto]) != 1:
            rotulo = CONTROLES[nombre].rotulo
            raise ErrorDeDatos(f"«{rotulo}» no ofrece «{texto}», sino {list(menu)}.")
        return cuales[0]

    def menu(self, nombre: str) -> dict[str, str] | None:
        """Las opciones que ese control tiene ahora, con su rótulo."""
        if nombre == "pagina":  # Con más de cien páginas, solo las primeras y la última.
            n = max((len(puntos.filas) for puntos in self.puntos), default=1)
            inicios = range(0, n, POR_PAGINA)
            cuales = [*inicios[:99], inicios[-1]]
            return {str(i): f"del {i + 1} al {min(i + POR_PAGINA, n)}" for i in cuales}
        campo, propias = CONTROLES[nombre], {"archivo": list(self.cercanos), "hoja": self.hojas}
        mas = self.columnas if campo.columnas else propias.get(nombre, [])
        return None if campo.menu is None else campo.menu | {opcion: opcion for opcion in mas}

    def _rehacer(self, desde: str) -> None:
        self.guardado: tuple[Path, bytes] | None = None  # El informe de lo que se ve, ya escrito.
        for paso in _PASOS[_PASOS.index(desde) :]:
            self.errores.pop(paso, None)
            try:
                getattr(self, f"_{paso}")()
            except Exception as error:  # Jupyter lo mandaría a un registro que nadie mira.
                self.errores[paso] = error

    def _leer(self) -> None:
        self.tabla: Any = None
        self.hojas: list[str] = []
        self.cuadricula, contenido, e = "", self.archivo.contenido, self.eleccion
        try:
            self.hojas = hojas(contenido)
            tabla = lectura.leer_con(self.archivo, e)
        except ErrorDeDatos:
            with suppress(ErrorDeDatos):  # Las celdas sin marcar, para elegir en ellas un rango.
                self.cuadricula = vista_previa(contenido, e["hoja"] or None, e["separador"] or None)
            raise
        if list(tabla.columns) != self.columnas:
            self.columnas = list(tabla.columns)
            e |= iniciales(controles.DE_MODELO) | lectura.primeros_ejes(tabla)
            if self._es_nuevo:
                e |= iniciales(controles.DE_RESULTADOS)
        self.tabla, self.cuadricula, self._es_nuevo = tabla, tabla.cuadricula(), False

    def _ajustar(self) -> None:
        self.puntos: list[Puntos] = []
        self.series: list[Serie] = []
        self.panel, e = "", self.eleccion
        if self.tabla is not None:
            self.puntos = en_series(self.tabla, e)
            series = [ajustar_puntos(puntos, e) for puntos in self.puntos]
            self.laminas = curva, residuos = dibujar(series, e["coma"])
            partes = [*redaccion.modelos(series, curva), *redaccion.pendientes(series)]
            self.panel = fragmento([*partes, *redaccion.revision(series, residuos)], e["coma"])
            self.series = series

    def _derivar(self) -> None:
        self.derivadas: list[Derivadas] = []
        self.resultados: list[Resultado] = []
        self.supuestos: list[Any] = []
        e = self.eleccion
        if e["pagina"] not in (self.menu("pagina") or ()):
            e["pagina"] = "0"
        if self.series:
            pares = zip(self.puntos, self.series, strict=True)
            self.derivadas = [Derivadas(puntos, serie.ajuste, e) for puntos, serie in pares]
            self.resultados = list(de_todas(self.derivadas))
            frases = {str(frase): frase for p in self.puntos for frase in p.supuestos(e)}
            self.supuestos = [*frases.values(), *self.derivadas[0].datos]

    @property
    def avisos_al_leer(self) -> tuple[Any, ...]:
        return () if self.tabla is None else self.tabla.attrs["origen"].avisos

    @property
    def avisos_al_ajustar(self) -> list[Any]:
        todos = (aviso for p in self.puntos for aviso in p.columnas["y"].attrs["origen"].avisos)
        return [aviso for aviso in todos if aviso not in self.avisos_al_leer]

    def informe(self, formato: str) -> bytes:
        if self.errores:
            raise ErrorDeDatos("Aún no hay informe: atiende antes el aviso en rojo de más arriba.")
        portada = Portada(*(self.eleccion[campo].strip() for campo in Portada._fields))
        contenido = self.series, self.laminas, self.resultados, self.supuestos
        partes = redaccion.informe_entero(portada, *contenido)
        return SALIDAS[formato](list(partes), self.eleccion["coma"])

    @property
    def nombre_propuesto(self) -> str:
        return "informe_" + re.sub(r"\W+", "_", Path(self.archivo.nombre or "datos").stem)

    def guardar(self) -> None:
        """Si no se puede escribir, el informe queda de todos modos para descargarlo."""
        e = self.eleccion
        nombre = e["nombre"].strip().removesuffix(e["formato"]) or self.nombre_propuesto
        ruta = Path(re.sub(r'[\0-\x1f\\/:*?"<>|]', "_", nombre)[:100] + e["formato"])
        ruta, datos = self.guardado = self.guardado or (ruta, self.informe(e["formato"]))
        permiso, e["sobrescribir"] = e["sobrescribir"], False  # Vale una sola vez.
        self.hubo_informe, self.error_al_guardar = True, None
        try:
            if not (ruta.is_file() and ruta.read_bytes() == datos):
                guardar({ruta: datos}, permiso, "Cambia el nombre o marca «Sobrescribir».")
        except (ErrorDeDatos, OSError) as error:
            self.error_al_guardar = error
