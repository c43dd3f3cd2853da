"""A real Ollama on loopback, holding the small test model."""

import subprocess
from contextlib import contextmanager

from tests.support.processes import (
    ROOT,
    environment,
    eventually,
    free_port,
    is_listening,
    stop,
    unavailable,
)

FOLDER = ROOT / ".cache/ollama"
MODEL = "smollm2-360m"
MODELFILE = '''FROM {folder}
TEMPLATE """{{{{ range .Messages }}}}<|im_start|>{{{{ .Role }}}}
{{{{ .Content }}}}<|im_end|>
{{{{ end }}}}<|im_start|>assistant
"""
PARAMETER stop <|im_end|>
PARAMETER num_thread 1
'''


@contextmanager
def real_ollama(folder):
    """Yields its address. The imported model is kept in the cache for the next run."""
    program, port = FOLDER / "program/bin/ollama", free_port()
    if not program.exists():
        unavailable("Ollama is not installed; run tools/fetch-ollama.sh")
    env = environment(
        folder / "home",
        OLLAMA_HOST=f"127.0.0.1:{port}",
        OLLAMA_NO_CLOUD="1",
        OLLAMA_MODELS=str(FOLDER / "imported"),
    )
    with (folder / "ollama.log").open("w") as log:
        server = subprocess.Popen([program, "serve"], env=env, stdout=log, stderr=log)
    try:
        eventually(lambda: is_listening(port))
        if subprocess.run([program, "show", MODEL], env=env, capture_output=True).returncode:
            (folder / "Modelfile").write_text(MODELFILE.format(folder=FOLDER / "model"))
            create = [program, "create", MODEL, "-f", folder / "Modelfile"]
            subprocess.run(create, env=env, check=True, capture_output=True)
        yield f"http://127.0.0.1:{port}"
    finally:
        stop(server)
