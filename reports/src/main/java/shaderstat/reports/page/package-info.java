/** What every HTML page is made of: the layout, tables and charts. A page is one file that needs no network. */
@NullMarked
package shaderstat.reports.page;

import org.jspecify.annotations.NullMarked;
