@import shaderstat.reports.dashboard.SiteAssets
@import shaderstat.reports.dashboard.SitePage
@param SitePage page
!{int unfolded = 30;}
@template.page.layout(title = page.title(), assets = page.up() + SiteAssets.OF_PAGES, body = @`
  <nav>
    @for(SitePage.Link link : page.trail())
      <a class="up" href="${link.address()}">${link.text()}</a>
    @endfor
    @for(SitePage.Section section : page.sections())
      <a href="#${section.id()}">${section.heading()}</a>
    @endfor
    <input type="search" id="find" placeholder="Find a shader" aria-label="Find a shader" data-page="${page.up()}shaders.html">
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
  @if(!page.note().isEmpty())
    <p class="note">${page.note()}</p>
  @endif
  @for(SitePage.Section section : page.sections())
    !{var cards = section.cards();}
    <section id="${section.id()}">
      <h2>${section.heading()}</h2>
      <p class="note">${section.note()}@if(!section.charts().isEmpty()) <a class="csv" href="${page.csv()}" download>Download CSV</a>@endif</p>
      @template.dashboard.cards(cards = cards.subList(0, Math.min(unfolded, cards.size())))
      @if(cards.size() > unfolded)
        <details class="more">
          <summary>Show the other ${cards.size() - unfolded}</summary>
          @template.dashboard.cards(cards = cards.subList(unfolded, cards.size()))
        </details>
      @endif
      @template.dashboard.charts(frames = section.charts())
      @if(!section.steady().isEmpty())
        <details>
          <summary>Statistics that have never moved (${section.steady().size()})</summary>
          @template.dashboard.charts(frames = section.steady())
        </details>
      @endif
      @for(var table : section.tables())
        @template.page.table(table = table)
      @endfor
    </section>
  @endfor
  <template id="chart-data">${page.chartData()}</template>
`)
