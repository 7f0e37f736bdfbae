"""JupyterHub for this course: jupyterhub -f jupyterhub_config.py"""

import os
import shlex
import sys

c = get_config()  # noqa: F821 - JupyterHub provides it
PROGRAMS = os.path.dirname(sys.executable)

# Loopback only. Students reach it through your institution's HTTPS reverse proxy.
c.JupyterHub.bind_url = "http://127.0.0.1:8000"
c.JupyterHub.hub_bind_url = "http://127.0.0.1:8081"

# Everyone signs in with, and runs as, their account on this machine.
c.PAMAuthenticator.allowed_groups = {"students", "teachers"}
c.PAMAuthenticator.admin_groups = {"teachers"}

# Each start brings the student's copies up to date with the handout, and keeps their work.
# If that fails or hangs, the server still starts. -P keeps a student's ~/random.py from Python.
HANDOUT = os.environ.get("NNLIB_HANDOUT", "/srv/course/handout")
update = f'timeout 120 nnlib copy --from {shlex.quote(HANDOUT)} "$HOME/lessons"'
start = f'{update}; exec python -P -c "$0" "$@"'
server = (
    # jsonschema would hold 30 MB for each student in an optional grammar that nothing here needs.
    "import sys; sys.modules['rfc3987_syntax'] = None;"
    "from jupyterhub.singleuser import main; main()"
)
c.Spawner.cmd = ["/bin/sh", "-c", f"PATH={shlex.quote(PROGRAMS)}:$PATH; {start}", server]
c.Spawner.default_url = "/lab/tree/lessons"
c.Spawner.environment = {"OPENBLAS_NUM_THREADS": "1", "MALLOC_ARENA_MAX": "1"}
c.Spawner.args = [
    "--MappingKernelManager.kernel_info_timeout=300",  # many kernels starting at once are slow
    "--MappingKernelManager.cull_idle_timeout=3600",  # frees the memory of a forgotten lesson
    "--MappingKernelManager.cull_connected=True",  # even if its tab is still open
    "--MappingKernelManager.transport_encryption=required",  # classmates share this loopback
    "--ServerApp.shutdown_no_activity_timeout=7200",
    "--LabApp.news_url=None",
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
]

# A whole class arrives in the same minute.
c.JupyterHub.concurrent_spawn_limit = 0  # no limit
c.Spawner.start_timeout = c.Spawner.http_timeout = 300
