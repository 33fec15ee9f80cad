"""Lo que el sitio lleva y lo que no: enlaces, rueda, copias para Colab y PDF."""

import html
import json
import os
import re
import shutil
import subprocess
import sys
from urllib.parse import unquote, urlsplit

import pytest
from pypdf import PdfReader

from minicuadrados.cli import main
from minicuadrados.sitio.arboles import de_zip, leer_carpeta
from tests.repositorio import LECCIONES, RAIZ
from tests.sitio.cursos import PROPIA, SECRETO, codigo, escribir
from tests.sitio.visita import PUBLICA

pytestmark = pytest.mark.sitio


def test_todo_enlace_interno_llega_a_su_archivo_y_a_su_seccion(sitio):
    paginas = {ruta.name: ruta.read_text("utf-8") for ruta in sitio.glob("*.html")}
    rotos = []
    for nombre, texto in paginas.items():
        for destino in set(re.findall(r'\s(?:href|src|srcset)="([^"]*)"', texto)):
            partes = urlsplit(html.unescape(destino))
            archivo = unquote(partes.path) or nombre
            falta = partes.fragment and f'id="{partes.fragment}"' not in paginas.get(archivo, "")
            if not partes.scheme and (falta or not (sitio / archivo).is_file()):
                rotos.append((nombre, destino))
    assert rotos == []


def test_no_sale_nada_privado_y_el_curso_queda_intacto(sitio):
    archivos = leer_carpeta(sitio)
    for nombre in [n for n in archivos if n.endswith((".whl", "curso.zip"))]:
        archivos |= {f"{nombre}/{n}": c for n, c in de_zip(archivos[nombre]).items()}
    for texto in (SECRETO, str(sitio.parent), str(RAIZ), sys.prefix):
        assert [nombre for nombre, datos in archivos.items() if texto.encode() in datos] == []
    assert not [n for n in archivos if re.search(r"curso\.zip/.*(tareas/|examen|calificacion)", n)]
    assert not [n for n in archivos if "contenido/tareas" in n]
    assert not list((sitio.parent / "fuente").rglob("rastro.txt"))


def test_solo_hay_avisos_de_lo_que_trajo_el_docente(sitio):
    avisos = re.findall("Aviso. (.*)", (sitio.parent / "avisos.txt").read_text("utf-8"))
    propios = ("31_examen_clave", "32_ana", "Untitled", PROPIA)
    assert all(any(nombre in aviso for aviso in avisos) for nombre in propios)
    assert [aviso for aviso in avisos if not any(nombre in aviso for nombre in propios)] == []


def test_las_copias_para_colab_instalan_una_rueda_que_funciona(sitio, tmp_path):
    (rueda,) = sitio.glob("*.whl")
    for leccion in LECCIONES:
        copia = json.loads((sitio / "colab" / leccion.name).read_bytes())
        assert PUBLICA + rueda.name in copia["cells"][0]["source"]
        assert (sitio / "cuadernos" / leccion.name).read_bytes() == leccion.read_bytes()
        pagina = (sitio / f"{leccion.stem}.html").read_text("utf-8")
        assert f"google.com/github/ana/curso/blob/gh-pages/colab/{leccion.name}" in pagina
        assert f"/v2/gh/ana/curso/HEAD?urlpath=lab/tree/notebooks/{leccion.name}" in pagina
    pip = [sys.executable, "-m", "pip", "install", "--no-deps", "--no-index", "--target", tmp_path]
    subprocess.run([*pip, rueda], check=True)
    prueba = "import minicuadrados as mc; print(mc.__file__, len(mc.cargar('frenado')))"
    entorno = os.environ | {"PYTHONPATH": str(tmp_path)}
    dicho = subprocess.check_output([sys.executable, "-c", prueba], cwd=tmp_path, env=entorno)
    assert dicho.decode().strip() == f"{tmp_path / 'minicuadrados' / '__init__.py'} 50"


def test_con_la_rueda_corre_una_tarea_repartida_pero_no_se_generan_sus_claves(sitio, tmp_path):
    (tmp_path / "lista.csv").write_text("alumno\nana\n", "utf-8")
    main(["tarea", "1", "--alumnos", str(tmp_path / "lista.csv"), "--salida", str(tmp_path)])
    (rueda,) = sitio.glob("*.whl")
    shutil.unpack_archive(rueda, tmp_path / "paquete", "zip")
    aparte = {"cwd": tmp_path, "env": os.environ | {"PYTHONPATH": str(tmp_path / "paquete")}}
    (resuelta,) = (tmp_path / "soluciones").glob("*.ipynb")
    ejecutar = [sys.executable, "-c", "from nbclient.cli import main; main()", resuelta]
    subprocess.run(ejecutar, check=True, **aparte)
    generar = [sys.executable, "-m", "minicuadrados", "cuestionario", "1", "--variantes", "2"]
    dicho = subprocess.run([*generar, "--salida", "banco.xml"], capture_output=True, **aparte)
    assert b"no lleva las tareas" in dicho.stderr and not (tmp_path / "banco.xml").exists()


def test_el_pdf_del_curso_reune_los_de_todas_las_lecciones(sitio):
    libro = PdfReader(sitio / "pdf" / "curso.pdf")
    marcadores = [marcador.title for marcador in libro.outline if not isinstance(marcador, list)]
    sueltos = [PdfReader(sitio / "pdf" / f"{leccion.stem}.pdf") for leccion in LECCIONES]
    assert marcadores[1 : len(sueltos) + 1] == [suelto.outline[0].title for suelto in sueltos]
    assert len(libro.pages) > sum(len(suelto.pages) for suelto in sueltos)
    propia = PdfReader(sitio / "pdf" / f"{PROPIA}.pdf")
    texto = "".join(hoja.extract_text() for hoja in propia.pages)
    assert (
        texto.index("Respuesta 1, al final") < texto.index("Respuestas") < texto.index("oculta 7")
    )
    assert sum(len(hoja.images) for hoja in propia.pages) == 3


def test_publicar_de_nuevo_sigue_los_cambios_y_un_fallo_no_toca_el_sitio(tmp_path, capsys):
    cuadernos, web = tmp_path / "notebooks", tmp_path / "web"
    orden = ["publicar", "--curso", str(tmp_path), "--salida", str(web), "--sin-pdf"]
    escribir(cuadernos / "01_uno.ipynb", "# Uno", codigo("print(1111 * 3)"))
    escribir(cuadernos / "02_dos.ipynb", "# Dos")
    assert main(orden) == 0
    assert "Sin --url" in capsys.readouterr().out
    assert "Colab" not in (web / "01_uno.html").read_text("utf-8")
    (web / "CNAME").write_text("mío", "utf-8")
    (cuadernos / "02_dos.ipynb").unlink()
    escribir(cuadernos / "01_uno.ipynb", "# Uno", codigo("print(1111 * 5)"))
    assert main(orden) == 0
    assert "5555" in (web / "01_uno.html").read_text("utf-8")
    assert (web / "CNAME").exists() and not list(web.rglob("02_dos*"))
    antes = leer_carpeta(web)
    escribir(cuadernos / "01_uno.ipynb", "# Uno", codigo("falta + 1"))
    assert main(orden) == 1
    assert "01_uno.ipynb falla la celda «falta + 1»" in capsys.readouterr().err
    assert leer_carpeta(web) == antes
