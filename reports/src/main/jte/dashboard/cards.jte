@param java.util.List<shaderstat.reports.dashboard.SitePage.Card> cards
@for(var card : cards)
  <article class="card finding">
    <h3>@template.dashboard.link(link = card.headline())</h3>
    <p class="note">${card.when()}</p>
    <dl>
      @for(var list : card.lists())
        <dt>${list.label()}</dt>
        <dd>@for(var link : list.links())@template.dashboard.link(link = link)@endfor</dd>
      @endfor
    </dl>
  </article>
@endfor
