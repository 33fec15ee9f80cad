"""De la carpeta de un curso al sitio: ejecutar, escribir las páginas, empacar e imprimir."""

from contextlib import nullcontext
from pathlib import Path

from minicuadrados.aula.problemas import temas
from minicuadrados.errores import ErrorDeDatos
from minicuadrados.sitio import paquete, pdf
from minicuadrados.sitio.arboles import dentro_de, huella, olvidar_lo_viejo, rama
from minicuadrados.sitio.carpeta import escribir_sitio, exigir_sitio_libre
from minicuadrados.sitio.curso import Curso, es_del_curso
from minicuadrados.sitio.descargas import descargas
from minicuadrados.sitio.direcciones import deducir
from minicuadrados.sitio.ejecucion import ejecutar_lecciones
from minicuadrados.sitio.generador import con_katex, con_sphinx
from minicuadrados.sitio.paginas import Pagina
from minicuadrados.sitio.prosa import HERRAMIENTAS, PIEZAS, sopa
from minicuadrados.sitio.terceros import katex_y_letras


def construir(
    carpeta: Path, salida: Path, url: str = "", con_pdf: bool = True, sobrescribir: bool = False
) -> None:
    """Escribe el sitio en `salida`. Si algo falla por el camino, `salida` queda como estaba."""
    if es_del_curso(salida.resolve(), carpeta):
        raise ErrorDeDatos(f"«{salida}» está dentro del curso. Elige otra --salida.")
    exigir_sitio_libre(salida, sobrescribir)
    curso = Curso(carpeta.resolve(), deducir(url, carpeta))
    if not curso.donde.url:
        curso.avisar("Sin --url no hay copias para Colab: no sabrían de dónde instalar el paquete.")
    if not curso.donde.repositorio:
        curso.avisar("Sin un repositorio de GitHub (el remoto «origin») no hay enlaces a Binder.")
    with pdf.abrir_navegador() if con_pdf else nullcontext() as navegador:
        print("Preparando Python y las fórmulas para el navegador…")
        curso.sitio |= katex_y_letras() | dentro_de("python/", paquete.para_el_navegador())
        ejecutar_lecciones(curso)
        print("Escribiendo las páginas…")
        paginas = [Pagina(curso, ruta) for ruta in curso.paginas]
        _reunir(curso, paginas, con_pdf)
        if con_pdf:
            print("Imprimiendo los PDF…")
            titulos = {pagina.nombre: pagina.titulo for pagina in paginas}
            curso.sitio |= pdf.imprimir(navegador, curso.sitio, titulos, curso.donde.url)
    escribir_sitio(curso.sitio | descargas(curso) | {".nojekyll": b""}, salida, sobrescribir)
    olvidar_lo_viejo()


def _reunir(curso: Curso, paginas: list[Pagina], con_pdf: bool) -> None:
    """Pone en el sitio las páginas con sus botones, la portada y las herramientas."""
    for pagina in paginas:
        pagina.encabezado.insert_after(sopa(PIEZAS.acciones(pagina, curso.donde, con_pdf)))
        pagina.cuerpo.append(sopa(PIEZAS.practica(pagina.numero, temas())))
    lecciones = [pagina for pagina in paginas if pagina.es_leccion]
    menu = {
        "Lecciones": {pagina.nombre: pagina.cuerpo for pagina in lecciones},
        "Herramientas": {
            "calculadora": sopa(HERRAMIENTAS.calculadora()),
            "practica": sopa(HERRAMIENTAS.practica(temas())),
            "avance": sopa(HERRAMIENTAS.avance(lecciones)),
        },
        "Consulta": {pagina.nombre: pagina.cuerpo for pagina in paginas if not pagina.es_leccion},
    }
    portada, python = HERRAMIENTAS.portada(lecciones, con_pdf), huella(rama(curso.sitio, "python/"))
    curso.sitio |= con_sphinx(menu, {"portada": str(portada), "python": python})
    curso.sitio |= con_katex(curso.sitio, curso.avisar)
