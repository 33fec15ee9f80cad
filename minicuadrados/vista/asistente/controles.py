"""Los campos del formulario, agrupados por el paso que hay que rehacer si cambian."""

from typing import Any, NamedTuple

from minicuadrados.ajuste.no_lineal.modelos import MODELOS
from minicuadrados.vista.asistente.ejes import CONTEOS, IGUALES, TRANSFORMACIONES

Eleccion = dict[str, Any]  # El valor de cada campo, por su nombre.


class Campo(NamedTuple):
    """`inicial` dice qué guarda: un texto, sí o no, o una lista. Con `menu`, solo vale una de sus
    claves; `columnas` le añade las de la tabla."""

    rotulo: str
    menu: dict[str, str] | None = None
    inicial: Any = ""
    columnas: bool = False


_AUTOMATICO, _BARRAS = {"": "automático"}, {"": "no hay", IGUALES: "iguales para todos"}
_FILAS = {"0": "no hay"} | {str(i): f"fila {i}" for i in range(1, 101)}
_DECIMALES = {",": "coma", ".": "punto", ".,": "punto y coma, los dos", "'": "apóstrofo"}
_SEPARADORES = {";": "punto y coma", ",": "coma", "\t": "tabulador", " ": "espacios"}
_TRANSFORMAR = {clave: t.rotulo for clave, t in TRANSFORMACIONES.items()}
_TIEMPOS = {"s": "segundos", "min": "minutos", "h": "horas", "días": "días", "años": "años"}
_MODELOS = {"recta": "Recta", "polinomio": "Polinomio"} | {n: m.titulo for n, m in MODELOS.items()}

DE_ARCHIVO = {"archivo": Campo("Archivo", {"": "—"}), "pegado": Campo("O pega tus celdas")}
DE_LECTURA = {
    "hoja": Campo("Hoja", _AUTOMATICO),
    "rango": Campo("Rango"),
    "faltante": Campo("Sin dato"),
    "omitir": Campo("Filas fuera"),
    "encabezado": Campo("Encabezado", _AUTOMATICO | _FILAS),
    "decimal": Campo("Decimal", _AUTOMATICO | _DECIMALES),
    "separador": Campo("Separador", _AUTOMATICO | _SEPARADORES | {":": "dos puntos", "|": "barra"}),
    "dia_primero": Campo("Fechas", _AUTOMATICO | {"True": "día/mes", "False": "mes/día"}),
    "reloj": Campo("Reloj", _AUTOMATICO | {"h:min": "horas:minutos", "min:s": "minutos:segundos"}),
}
DE_MODELO = {
    "x": Campo("x", {}, columnas=True),
    "y": Campo("y", {"": "elige una"}, columnas=True),
    "transformar_x": Campo("Transformar x", _TRANSFORMAR),
    "transformar_y": Campo("Transformar y", _TRANSFORMAR),
    "sigma_x": Campo("Barras de error de x", _BARRAS, columnas=True),
    "sigma": Campo("Barras de error de y", _BARRAS | {CONTEOS: "√y (conteos)"}, columnas=True),
    "error_x": Campo("Error de x"),
    "error_y": Campo("Error de y"),
    "restar_x": Campo("Restar a x"),
    "restar_y": Campo("Restar a y"),
    "tiempo": Campo("Tiempo en", _AUTOMATICO | {"decimales": "años decimales"} | _TIEMPOS),
    "modelo": Campo("Modelo", _MODELOS | {"propio": "Tu propia fórmula"}, "recta"),
    "grado": Campo("Grado", {str(k): str(k) for k in range(2, 11)}, "2"),
    "funcion": Campo("y ="),
    "inicial": Campo("Valores iniciales"),
    "origen": Campo("Pasa por el origen", inicial=False),
    "grupo": Campo("Series según", {"": "una sola serie"}, columnas=True),
    "y2": Campo("Segunda y", {"": "no hay"}, columnas=True),
    "x2": Campo("Su x", {"": "la misma"}, columnas=True),
    "sigma2": Campo("Sus barras de y", {"": "como en la primera"}, columnas=True),
    "nombres": Campo("Nombres de las series"),
    "otras_x": Campo("Más predictores", {}, (), columnas=True),
    "fuera": Campo("Dejar puntos fuera", inicial=()),
}
DE_RESULTADOS = {
    "motivo": Campo("Motivo"),
    "pagina": Campo("Puntos", {}, "0"),
    "formulas": Campo("Fórmulas"),
    "lecturas": Campo("Lecturas de la muestra"),
    "limites": Campo("Límites de detección y cuantificación", inicial=False),
}
DE_INFORME = {
    "titulo": Campo("Título"),
    "autor": Campo("Autor"),
    "fecha": Campo("Fecha"),
    "comentarios": Campo("Comentarios"),
    "coma": Campo("Coma decimal", inicial=False),
    "formato": Campo("Formato", {".html": "Página web", ".docx": "Word", ".zip": "LaTeX"}, ".html"),
    "nombre": Campo("Nombre"),
    "sobrescribir": Campo("Sobrescribir", inicial=False),
}
CONTROLES = DE_ARCHIVO | DE_LECTURA | DE_MODELO | DE_RESULTADOS | DE_INFORME


def iniciales(campos: dict[str, Campo]) -> Eleccion:
    return {nombre: campo.inicial for nombre, campo in campos.items()}
