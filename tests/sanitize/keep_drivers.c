/* Linked into every sanitized program. Closing a context would unload the GL driver, and LeakSanitizer would then
 * report all that the driver's globals had pointed to. */
#include <dlfcn.h>

int dlclose(void *handle) {
    (void)handle;
    return 0;
}
