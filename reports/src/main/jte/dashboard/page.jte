@import shaderstat.reports.dashboard.SitePage
@param SitePage page
@template.page.layout(title = page.title(), style = SitePage.STYLE, body = @`
  <nav>
    @for(SitePage.Link link : page.trail())
      <a class="up" href="${link.address()}">${link.text()}</a>
    @endfor
    @for(SitePage.Section section : page.sections())
      <a href="#${section.id()}">${section.heading()}</a>
    @endfor
  </nav>
  <div class="statuses">
    @for(SitePage.Status status : page.statuses())
      <section class="card status" data-tone="${status.tone().css()}">
        <a class="track" href="${status.track().address()}">${status.track().text()}</a>
        <p class="headline">${status.headline()}</p>
        <p class="note">${status.detail()}</p>
        @for(SitePage.Link link : status.reports())
          <a class="report" href="${link.address()}">${link.text()}</a>
        @endfor
      </section>
    @endfor
  </div>
  @for(SitePage.Section section : page.sections())
    <section id="${section.id()}">
      <h2>${section.heading()}</h2>
      <p class="note">${section.note()}@if(!section.charts().isEmpty()) <a class="csv" href="${page.csv()}" download>Download CSV</a>@endif</p>
      <div class="charts">
        @for(var chart : section.charts())
          @template.page.chart(chart = chart)
        @endfor
      </div>
      @if(!section.steady().isEmpty())
        <details>
          <summary>Statistics that have never moved (${section.steady().size()})</summary>
          <div class="charts">
            @for(var chart : section.steady())
              @template.page.chart(chart = chart)
            @endfor
          </div>
        </details>
      @endif
      @for(var table : section.tables())
        @template.page.table(table = table)
      @endfor
    </section>
  @endfor
`)
