@import shaderstat.reports.html.HtmlReport
@param HtmlReport report
@template.page.layout(title = report.before() + " → " + report.after(), style = HtmlReport.STYLE, script = HtmlReport.SCRIPT, body = @`
  @if(!report.home().isEmpty())
    <p class="home"><a href="${report.home()}">← Dashboard</a></p>
  @endif
  @if(report.summary().rows().size() > 1)
    <div class="summary">@template.page.table(report.summary())</div>
  @endif
  @if(!report.compilers().isEmpty())
    <p class="note">${report.compilers()}</p>
  @endif
  @if(report.blocks().size() > 1)
    <nav class="gpus" aria-label="GPUs"></nav>
  @endif
  @for(var block : report.blocks())
    <section class="gpu" data-label="${block.label()}" data-before="${report.before()}" data-after="${report.after()}">
      @if(!block.label().isEmpty())
        <h2 class="label">${block.label()}</h2>
      @endif
      <%-- The body is what gpu.jte wrote, and so is escaped already. --%>
      $unsafe{block.body()}
    </section>
  @endfor
`)
