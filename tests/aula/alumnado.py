"""Un alumno que trabaja en su cuaderno, con un IPython de verdad pero sin navegador."""

import builtins
import csv
import io
import json
import sys
import zipfile
from contextlib import contextmanager, redirect_stdout
from pathlib import Path

from IPython.core.displaypub import DisplayPublisher
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from minicuadrados.aula.registro import sesion

GUARDADAS = Path(__file__).parent / "guardadas"


class Pantalla(DisplayPublisher):
    def publish(self, data, metadata=None, **opciones):
        self.salidas.append({"output_type": "display_data", "data": data, "metadata": {}})


class Alumno:
    """Edita, ejecuta y guarda un cuaderno. Una celda se nombra por un trozo de su código."""

    def __init__(self, consola, texto):
        self.consola, self.cuaderno = consola, json.loads(texto)
        self.celdas = self.cuaderno["cells"]
        for celda in self.celdas:
            celda["source"] = "".join(celda["source"])
        self.reiniciar()

    def reiniciar(self):
        vars(sesion.SESION).update(vars(sesion._Sesion()))
        for nombre in set(self.consola.user_ns) - set(self.consola.user_ns_hidden):
            del self.consola.user_ns[nombre]

    def celda(self, trozo):
        return next(c for c in self.celdas if c["cell_type"] == "code" and trozo in c["source"])

    def ejecutar(self, celda):
        """Da lo que el alumno lee bajo la celda."""
        celda["outputs"] = self.consola.display_pub.salidas = []
        with redirect_stdout(io.StringIO()) as impreso:
            self.consola.run_cell(celda["source"], store_history=True)
        textos = [salida["data"]["text/plain"] for salida in celda["outputs"]]
        return "\n".join([*textos, impreso.getvalue()]).strip()

    def ejecutar_todo(self):
        return [self.ejecutar(celda) for celda in self.celdas if celda["cell_type"] == "code"][-1]

    def empezar(self, identificador=None):
        visto = self.ejecutar(self.celda("ficha = "))
        if identificador is None:
            return visto
        celda = self.celda("= mis_datos(")
        celda["source"] = f"alumno = {identificador}\n{celda['source'].splitlines()[-1]}"
        return self.ejecutar(celda)

    def responder(self, trozo, codigo, ejecutar=True):
        celda = self.celda(trozo)
        celda["source"] = codigo
        return self.ejecutar(celda) if ejecutar else ""

    def nueva(self, codigo, ejecutar=True):
        celda = {"cell_type": "code", "source": codigo, "outputs": [], "metadata": {}}
        self.celdas.insert(-2, celda)
        return self.ejecutar(celda) if ejecutar else ""

    def resolver(self, tarea, **cambios):
        """Responde con el código de las soluciones, salvo lo que digan los `cambios`."""
        for nombre, pregunta in tarea.preguntas.items():
            hueco = f"def {nombre}(" if pregunta.entradas() else f"{nombre} = ..."
            codigo = cambios.get(nombre, pregunta.codigo or f"{nombre} = {pregunta.respuesta!r}")
            if codigo:
                self.responder(hueco, codigo)

    def texto(self):
        return json.dumps(self.cuaderno)


@contextmanager
def aula():
    """Da una función que abre el texto de un cuaderno en un núcleo recién reiniciado."""
    principal, ajustes = sys.modules["__main__"], Config({"HistoryManager": {"enabled": False}})
    vars(builtins).pop("_", None)  # Si lo dejó un doctest, IPython ya no pone el suyo.
    consola = InteractiveShell.instance(config=ajustes, display_pub_class=Pantalla, xmode="Minimal")
    try:
        yield lambda texto: Alumno(consola, texto)
    finally:
        InteractiveShell.clear_instance()
        vars(sesion.SESION).update(vars(sesion._Sesion()))
        sys.modules["__main__"] = principal


def comprimir(archivos):
    memoria = io.BytesIO()
    with zipfile.ZipFile(memoria, "w") as zip_:
        for nombre, datos in archivos.items():
            zip_.writestr(nombre, datos)
    return memoria.getvalue()


def escribir(carpeta, archivos):
    for nombre, datos in archivos.items():
        ruta = Path(carpeta, nombre)
        ruta.parent.mkdir(parents=True, exist_ok=True)
        ruta.write_bytes(datos.encode() if isinstance(datos, str) else datos)


def leer_notas(ruta="notas.csv", separador=";"):
    """Las filas, por su alumno o, si no lo tienen, por su archivo."""
    with open(ruta, encoding="utf-8-sig", newline="") as archivo:
        filas = list(csv.DictReader(archivo, delimiter=separador))
    return {fila["alumno"] or fila["archivo"]: fila for fila in filas}


def editar_en_excel(ruta, cambios):
    """Escribe {alumno: {columna: valor}} y guarda como Excel: sin ceros iniciales y en cp1252."""
    filas = [fila | cambios.get(quien, {}) for quien, fila in leer_notas(ruta).items()]
    columnas = list({columna: 0 for fila in filas for columna in fila})
    for fila in filas:
        fila["alumno"] = str(int(fila["alumno"])) if fila["alumno"].isdigit() else fila["alumno"]
    with open(ruta, "w", encoding="cp1252", errors="replace", newline="") as archivo:
        hoja = csv.DictWriter(archivo, columnas, delimiter=";")
        hoja.writeheader()
        hoja.writerows(reversed(filas))
